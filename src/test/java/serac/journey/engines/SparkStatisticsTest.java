package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.JaccardSimilarity;
import org.apache.datasketches.theta.Sketch;
import org.apache.iceberg.util.ByteBuffers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.index.PuffinFile;
import serac.core.scan.ScanPlan;
import serac.core.scan.Verdict;
import serac.core.statement.Statements;
import serac.core.storage.Locations;
import serac.core.table.OpenTable;
import serac.core.testing.TestLake;

@NeedsEngines
class SparkStatisticsTest {
  private static final String ROWS =
      "SELECT i AS id, (i % 4)::INT AS part, 'user' || (i % 700) AS name, (i % 90 / 4)::DECIMAL(9, 2) AS price, TIMESTAMPTZ '2022-01-01' + to_hours(i % 50) AS at_time FROM range(20000) AS r(i)";
  @TempDir Path folder;
  private TestLake lake;
  private Spark spark;

  @BeforeEach
  void fill() {
    lake = TestLake.sqlite(folder);
    spark = Spark.open(lake);
    lake.sql(
        "CREATE TABLE db.t (id bigint, part int, name string, price decimal(9, 2), at_time timestamp_ltz) PARTITIONED BY (part); INSERT INTO db.t "
            + ROWS);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void sparksOptimiserUsesOurDistinctCountsEvenAfterAColumnIsDropped() {
    lake.sql("ANALYZE TABLE db.t");
    spark.sql("SET spark.sql.cbo.enabled = true");
    for (List<Object> column : lake.sql("SHOW STATS FOR db.t")) {
      assertThat(spark.sql("DESCRIBE EXTENDED db.t " + column.get(0)))
          .contains(List.of("distinct_count", column.get(2).toString()));
    }
    lake.sql("ALTER TABLE db.t DROP COLUMN price");
    assertThat(spark.sql("DESCRIBE EXTENDED db.t name")).contains(List.of("distinct_count", "700"));
    assertThat(
            spark.sql(
                "SELECT count(*) FROM db.t a JOIN db.t b ON a.id = b.id WHERE a.name = 'user1'"))
        .containsExactly(List.of(29L));
  }

  @Test
  void ourSketchesAgreeWithSparks() {
    spark.sql(Statements.parseChange("ANALYZE TABLE db.t").toSparkSql().orElseThrow());
    Map<Integer, Sketch> theirs = sketches();
    lake.sql("ANALYZE TABLE db.t");
    Map<Integer, Sketch> ours = sketches();
    assertThat(ours).hasSize(5).containsOnlyKeys(theirs.keySet());
    ours.forEach(
        (id, sketch) ->
            assertThat(JaccardSimilarity.jaccard(sketch, theirs.get(id))[1])
                .as("field %d", id)
                .isEqualTo(1.0));
  }

  @Test
  void indexesAndSketchesSurviveSparksMaintenance() throws IOException {
    lake.sql("CREATE INDEX by_id ON db.t USING BLOOMFILTER (id); ANALYZE TABLE db.t");
    spark.sql("INSERT INTO db.t VALUES (-1, 0, 'late', 1, NULL)");
    Path root = Locations.toPath(lake.open("t").metadata().location());
    Path orphan = Files.writeString(root.resolve("data/orphan.parquet"), "");
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.toList()) {
        Files.setLastModifiedTime(
            file, java.nio.file.attribute.FileTime.from(Instant.now().minus(Duration.ofDays(30))));
      }
    }
    spark.sql("CALL system.compute_table_stats(table => 'db.t')");
    spark.sql(
        "CALL system.expire_snapshots(table => 'db.t', older_than => TIMESTAMP '2999-01-01 00:00:00')");
    spark.sql("CALL system.remove_orphan_files(table => 'db.t')");

    assertThat(orphan).doesNotExist();
    ScanPlan plan =
        TestLake.WORKBENCH.planner().plan(lake.open("t").current(), "id = 5001", Progress.none());
    assertThat(plan.totals(Verdict.SKIPPED_BY_INDEX).files()).isEqualTo(3);
    assertThat(lake.review("ANALYZE TABLE db.t").review().figures())
        .containsEntry("files_read", 1L);
  }

  private Map<Integer, Sketch> sketches() {
    OpenTable table = lake.open("t");
    try (PuffinFile file =
        new PuffinFile(table.files(), table.metadata().statisticsFiles().get(0).path())) {
      return file.footer().blobs().stream()
          .collect(
              Collectors.toMap(
                  blob -> blob.inputFields().get(0),
                  blob ->
                      CompactSketch.heapify(
                          Memory.wrap(ByteBuffers.toByteArray(file.read(blob))))));
    }
  }
}
