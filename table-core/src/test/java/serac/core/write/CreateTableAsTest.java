package serac.core.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.IcebergGenerics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.change.PendingChange;
import serac.core.statement.Statements;
import serac.core.storage.Locations;
import serac.core.testing.Folders;
import serac.core.testing.TestLake;

class CreateTableAsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theTableAppearsWithItsRowsInOneCommit(boolean sqlite) {
    try (TestLake lake = sqlite ? TestLake.sqlite(folder) : TestLake.warehouse(folder)) {
      String sql =
          "CREATE TABLE db.t PARTITIONED BY (hour(ts)) TBLPROPERTIES ('k' = 'v') AS SELECT {'a': [1], 'b': 'x'} AS s, TIMESTAMP '2022-02-28 09:15:30' AS ts, 7 AS id";
      assertThat(Statements.parseChange(Statements.parseChange(sql).toSql()))
          .isEqualTo(Statements.parseChange(sql));
      lake.sql(sql);

      Table table = lake.library("t");
      assertThat(((HasTableOperations) table).operations().current().previousFiles()).isEmpty();
      assertThat(table.properties()).containsEntry("k", "v");
      assertThat(Locations.toPath(table.location()).resolve("data/ts_hour=2022-02-28-09"))
          .isNotEmptyDirectory();
      assertThat(IcebergGenerics.read(table).build())
          .extracting(record -> record.getField("id"))
          .containsExactly(7);
      assertThat(lake.sql("SELECT s.a[1], s.b FROM db.t")).containsExactly(row(1, "x"));
    }
  }

  @Test
  void aFailureOrARivalLeavesNoFiles() {
    try (TestLake lake = TestLake.sqlite(folder)) {
      assertThatThrownBy(() -> lake.sql("CREATE TABLE db.t (id int NOT NULL) AS SELECT NULL"))
          .hasMessageContaining("id");
      assertThat(lake.connection().findTable(List.of("db", "t"))).isEmpty();

      try (PendingChange late = lake.review("CREATE TABLE db.t AS SELECT 1 AS id")) {
        lake.sql(
            "CREATE TABLE db.t (other int); CREATE TABLE IF NOT EXISTS db.t AS SELECT 2 AS id");
        assertThatThrownBy(() -> late.commit(Progress.none()))
            .hasMessageContaining("already exists");
      }
      assertThat(lake.library("t").schema().findField("other")).isNotNull();
      assertThat(Folders.contents(folder).keySet()).noneMatch(name -> name.endsWith(".parquet"));
    }
  }

  @Test
  void typesOfVersionThreeChooseThatVersion() {
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql("CREATE TABLE db.t AS SELECT TIMESTAMP_NS '2022-02-28 09:15:30.123456789' AS ts");
      assertThat(TableUtil.formatVersion(lake.library("t"))).isEqualTo(3);
    }
  }
}
