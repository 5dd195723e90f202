package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.change.PendingChange;
import serac.core.testing.TestLake;

@NeedsEngines
class SparkMaintenanceTest {
  private static final String QUERY = "SELECT * FROM db.t WHERE %s ORDER BY id";

  @TempDir Path folder;
  private TestLake lake;
  private Spark spark;

  @BeforeEach
  void fill() {
    lake = TestLake.sqlite(folder);
    spark = Spark.open(lake);
    lake.sql(
        "CREATE TABLE db.t (id bigint NOT NULL, part int, name string, small decimal(4, 1), price decimal(12, 2), x double, day date, at_time timestamp_ltz, ok boolean) PARTITIONED BY (part)");
    for (int load = 0; load < 3; load++) {
      lake.sql(
          "INSERT INTO db.t SELECT i, i %% 2, nullif('user' || i %% 70, 'user3'), i %% 90 / 2 - 9, i * 1.25, i / 4 - 5, DATE '1969-12-25' + (i %% 30)::INT, TIMESTAMPTZ '2022-01-01' + to_hours(i %% 50), i %% 3 = 0 FROM range(%d, 900, 3) AS r(i)"
              .formatted(load));
    }
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void otherEnginesReadAndPruneTheFilesThatDuckDbWrote() {
    List<String> filters =
        List.of(
            "true",
            "name = 'user7'",
            "name IS NULL",
            "small = -8.5",
            "price > 1000",
            "x <= 0",
            "day < DATE '1970-01-01'");
    List<List<List<Object>>> before =
        filters.stream().map(filter -> spark.sql(QUERY.formatted(filter))).toList();

    lake.sql(
        "CALL system.rewrite_data_files(table => 'db.t', sort_order => 'zorder(name, price)', options => map('rewrite-all', 'true', 'target-file-size-bytes', '4000'))");

    assertThat(filters.stream().map(filter -> spark.sql(QUERY.formatted(filter))))
        .containsExactlyElementsOf(before)
        .noneMatch(List::isEmpty);
    assertThat(
            new PyIceberg(folder.resolve("catalog.db"))
                .evaluate(
                    "catalog.load_table('db.t').scan(row_filter=\"name = 'user7'\").to_arrow().sort_by('id').select(['id'])"))
        .containsExactlyElementsOf(before.get(1).stream().map(row -> row.subList(0, 1)).toList());
  }

  @Test
  void sparkRunsThePrintedCallsWithTheCountsOfOurReviews() {
    for (String statement :
        List.of(
            "CALL system.rewrite_manifests('db.t')",
            "CALL system.rewrite_data_files(table => 'db.t', sort_order => 'price DESC', options => map('min-input-files', '2'))",
            "CALL system.expire_snapshots(table => 'db.t', older_than => TIMESTAMP '2999-01-01', retain_last => 1)")) {
      try (PendingChange ours = lake.review(statement)) {
        List<Object> theirs = spark.sql(ours.change().toSparkSql().orElseThrow()).get(0);
        assertThat(theirs.get(0))
            .as(statement)
            .isEqualTo(
                Stream.of(
                        "rewritten_manifests_count",
                        "rewritten_data_files_count",
                        "deleted_data_files_count")
                    .map(ours.review().figures()::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow());
      }
    }
  }
}
