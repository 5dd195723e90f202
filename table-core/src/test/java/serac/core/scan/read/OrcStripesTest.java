package serac.core.scan.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import serac.core.filter.Filter;
import serac.core.testing.TestLake;

/** The same rows, changes and deletes in ORC, whose stripes are skipped, and in Parquet. */
class OrcStripesTest {
  private static TestLake lake;
  private static DataFile stripes;

  @BeforeAll
  static void createTables(@TempDir Path folder) {
    lake = TestLake.sqlite(folder);
    for (String format : List.of("orc", "parquet")) {
      lake.sql(
          """
          CREATE TABLE db.%1$s TBLPROPERTIES (
            'format-version' = '3', 'write.format.default' = '%1$s',
            'write.orc.stripe-size-bytes' = '65536', 'write.delete.mode' = 'merge-on-read') AS
          SELECT i::INT AS id, if(i >= 20000, i::INT, NULL) AS late, md5(i::VARCHAR) || md5((-i)::VARCHAR) AS filler,
            ['a', 'é', '～', '😀'][i // 10000 + 1] || i AS name,
            if(i < 100, DATE '1500-01-01', DATE '1950-01-01') + i::INT AS day,
            TIMESTAMP '1969-12-31 20:00:00.0005' + INTERVAL (i) SECOND AS seen, {n: i} AS s
          FROM range(40000) r(i);
          ALTER TABLE db.%1$s RENAME COLUMN id TO n;
          ALTER TABLE db.%1$s ALTER COLUMN n TYPE bigint;
          ALTER TABLE db.%1$s ADD COLUMN added int DEFAULT 7;
          DELETE FROM db.%1$s WHERE n %% 7 = 3"""
              .formatted(format));
    }
    Table table = lake.library("orc");
    stripes = table.snapshots().iterator().next().addedDataFiles(table.io()).iterator().next();
    assertThat(stripes.fileSizeInBytes()).isGreaterThan(1 << 20);
  }

  @AfterAll
  static void close() {
    lake.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          n = 31001                                       | true
          n IN (0, 39999)                                 | true
          n BETWEEN 9000 AND 21000 AND added = 7          | true
          late < 20010                                    | true
          late IS NULL AND n > 19000                      | true
          name >= '😀'                                    | true
          name LIKE '～%'                                 | true
          day = DATE '1500-01-02'                         | true
          day > DATE '2050-01-01'                         | true
          seen <= TIMESTAMP '1969-12-31 20:00:00.0005'    | true
          seen >= TIMESTAMP '1970-01-01 07:06:39.0005'    | true
          n = 5 OR added = 7                              | false
          late IS NULL                                    | false
          n <> 5                                          | false
          s.n = 5                                         | false
          """)
  void aFilterGivesTheSameRows(String condition, boolean skips) throws IOException {
    String query = "SELECT *, _pos, _row_id FROM db.%s WHERE %s";
    assertThat(lake.sql(query.formatted("orc", condition + " ORDER BY n")))
        .isEqualTo(lake.sql(query.formatted("parquet", condition + " ORDER BY n")));
    assertThat(lake.sql(query.formatted("orc", condition + " LIMIT 1"))).hasSize(1);

    Table table = lake.library("orc");
    Filter filter =
        Filter.parse(condition, table.schema(), ZoneOffset.UTC, TestLake.WORKBENCH.engine());
    assertThat(
            OrcStripes.kept(
                    table.io().newInputFile(stripes), filter.needs().condition(), table.schema())
                .isPresent())
        .isEqualTo(skips);
  }
}
