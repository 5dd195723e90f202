package serac.core.scan.read;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import serac.core.testing.TestLake;

class RowLineageTest {
  @ParameterizedTest
  @CsvSource({
    "parquet, copy-on-write", "orc, copy-on-write", "avro, copy-on-write",
    "parquet, merge-on-read", "orc, merge-on-read", "avro, merge-on-read"
  })
  void rowsKeepTheirIdsThroughChangesAndCompaction(
      String format, String mode, @TempDir Path folder) {
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql(
          """
          CREATE TABLE db.t TBLPROPERTIES ('format-version' = '3', 'write.format.default' = '%s', 'write.update.mode' = '%s')
            AS SELECT i, 0 AS v FROM range(3000) r(i);
          INSERT INTO db.t SELECT i, 0 FROM range(3000, 3002) r(i)"""
              .formatted(format, mode));
      String misnumbered = "SELECT count(*) FROM db.t WHERE _row_id IS DISTINCT FROM i";
      assertThat(lake.sql(misnumbered)).containsExactly(row(0L));

      for (String change :
          List.of(
              "UPDATE db.t SET v = 1 WHERE i IN (2500, 3001)",
              "CALL system.rewrite_data_files(table => 'db.t', options => map('rewrite-all', 'true'))")) {
        lake.sql(change);

        assertThat(lake.sql(misnumbered)).containsExactly(row(0L));
        assertThat(
                lake.sql(
                    "SELECT _last_updated_sequence_number, count(*) FROM db.t GROUP BY 1 ORDER BY 1"))
            .containsExactly(row(1L, 2999L), row(2L, 1L), row(3L, 2L));
      }
    }
  }
}
