package serac.journey.catalogs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.scan.ChosenRows;
import serac.core.scan.RowReader;
import serac.core.scan.Scan;
import serac.core.testing.TestLake;
import serac.core.text.Rows;
import serac.core.text.Values;
import serac.journey.catalogs.RemoteLake.Traffic;

/** What reading a table on an object store fetches, and that it gives the rows of a local one. */
@NeedsServers
class RemoteReadingTest {
  private static final int ROWS = 1_200_000;

  @TempDir static Path folder;
  private static RemoteLake remote;
  private static TestLake local;

  @BeforeAll
  static void start() throws Exception {
    remote = new RemoteLake(folder, Duration.ZERO);
    local = TestLake.sqlite(Files.createDirectory(folder.resolve("local")));
    remote
        .direct()
        .sql(
            "CREATE TABLE db.big AS SELECT i id, %s FROM range(%s) r(i)"
                .formatted(randomColumns(7), ROWS));
  }

  private static String randomColumns(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> "(hash(i + %1$s * 10000000::BIGINT) >> 1)::BIGINT c%1$s".formatted(n))
        .collect(joining(", "));
  }

  @AfterAll
  static void stop() throws Exception {
    local.close();
    remote.close();
  }

  @BeforeEach
  void forget() {
    remote.forgetEverything();
  }

  private static Traffic trafficOf(String sql, int rows) {
    return remote.traffic(() -> assertThat(remote.query(sql)).hasSize(rows));
  }

  private static Scan scan(String table, String where) {
    return remote.workbench().planner().scan(remote.state(table), where, Progress.none());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM big LIMIT 10",
        "FROM (FROM big LIMIT 10 OFFSET 5) ORDER BY c1",
        "FROM big WHERE c1 % 7 = 0 LIMIT 10"
      })
  void aLimitFetchesTheFirstPages(String sql) {
    assertThat(trafficOf(sql, 10).bytes()).isLessThan(remote.bytesOf("big") / 25);
  }

  @Test
  void aPreviewFetchesTheFirstPages() {
    for (String where : List.of("", "c1 % 7 = 0")) {
      remote.forgetEverything();
      Traffic preview =
          remote.traffic(
              () -> {
                try (Rows rows =
                    remote.workbench().reader().read(scan("big", where), Progress.none())) {
                  assertThat(rows.take(100)).hasSize(100);
                }
              });
      assertThat(preview.bytes()).isLessThan(remote.bytesOf("big") / 25);
    }
  }

  @Test
  void aSumFetchesItsColumnOnce() {
    String sum = "SELECT sum(c3) FROM big";
    Traffic first = trafficOf(sum, 1);
    long column = remote.bytesOf("big", 5);
    assertThat(first.bytes()).isBetween(column, column * 11 / 10);
    assertThat(first.dataRequests()).isBetween(2L, 25L);
    remote.restart();
    assertThat(trafficOf(sum, 1).dataRequests()).isZero();
    assertThat(trafficOf("SELECT sum(c3), sum(c4) FROM big", 1).bytes())
        .isLessThan(column * 11 / 10);
    assertThat(trafficOf("SELECT count(*) FROM big", 1).dataRequests()).isZero();
  }

  @Test
  void aFilterFetchesOnlyItsRowGroups() {
    remote
        .direct()
        .sql(
            "CREATE TABLE db.groups TBLPROPERTIES ('write.parquet.row-group-size-bytes' = '200000') AS FROM db.big LIMIT 100000");
    assertThat(trafficOf("FROM groups WHERE id = 54321", 1).bytes())
        .isLessThan(remote.bytesOf("groups") / 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "avro"})
  void otherFormatsStopAtALimitToo(String format) {
    for (int file = 0; file < 4; file++) {
      remote
          .direct()
          .sql(
              (file == 0
                          ? "CREATE TABLE db.%1$s TBLPROPERTIES ('write.format.default' = '%1$s') AS"
                          : "INSERT INTO db.%1$s")
                      .formatted(format)
                  + " FROM db.big LIMIT 20000");
    }
    assertThat(trafficOf("FROM " + format + " LIMIT 1", 1).bytes())
        .isLessThan(remote.bytesOf(format) * 3 / 10);
    String sum = "SELECT sum(c3) FROM " + format;
    assertThat(trafficOf(sum, 1).dataRequests()).isPositive();
    assertThat(trafficOf(sum, 1).dataRequests()).isZero();
  }

  @Test
  void aFilterFetchesOnlyTheStripesThatItAllows() {
    remote
        .direct()
        .sql(
            "CREATE TABLE db.stripes TBLPROPERTIES ('write.format.default' = 'orc', 'write.orc.stripe-size-bytes' = '65536') AS SELECT i, %s FROM range(60000) r(i)"
                .formatted(randomColumns(10)));

    assertThat(trafficOf("FROM stripes WHERE i = 41000", 1).bytes())
        .isLessThan(remote.bytesOf("stripes") / 4);
  }

  @Test
  void chosenRowsOfAWideTableFetchOnlyTheColumnsAskedFor() {
    remote
        .direct()
        .sql("CREATE TABLE db.wide AS SELECT " + randomColumns(500) + " FROM range(2000) r(i)");
    Scan scan = scan("wide", "c400 % 2 = 0");
    List<Types.NestedField> columns = scan.state().schema().columns().subList(10, 20);
    RowReader reader = remote.workbench().reader();
    Traffic page =
        remote.traffic(
            () -> {
              try (ChosenRows chosen =
                      new ChosenRows(
                          reader, scan, reader.read(scan, ChosenRows.PLACE, Progress.none()));
                  Rows rows = chosen.read(columns, Progress.none());
                  Rows expected = reader.read(scan, columns, Progress.none())) {
                assertThat(rows.take(2000)).hasSizeGreaterThan(900).isEqualTo(expected.take(2000));
              }
            });
    assertThat(page.bytes()).isLessThan(remote.bytesOf("wide") / 20);
  }

  /** With large pages, which are cut short, and with many row groups, some of which are skipped. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'write.parquet.compression-codec' = 'zstd'",
        "'write.parquet.compression-codec' = 'gzip'",
        "'write.parquet.compression-codec' = 'snappy', 'write.parquet.row-group-size-bytes' = '300000'",
        "'write.parquet.compression-codec' = 'uncompressed', 'write.parquet.page-row-limit' = '3000'"
      })
  void awkwardRowsEqualThoseOfALocalTable(String properties) {
    String table = "db.t" + Integer.toUnsignedString(properties.hashCode());
    String script =
        """
        CREATE TABLE %1$s TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read', %2$s) AS
        SELECT i id, CASE WHEN i %% 3 > 0 THEN md5(i::VARCHAR) || 'é' END s, (hash(i) %% 1000)::INT small,
          CASE WHEN i %% 5 > 0 THEN hash(i) / 7 END d, md5(i::VARCHAR)::UUID u, i %% 2 = 0 b,
          CASE WHEN i %% 7 > 0 THEN {'x': hash(i) / 3, 'y': [md5(i::VARCHAR)[:9], NULL]} END n
        FROM range(60000) r(i);
        DELETE FROM %1$s WHERE id %% 11 = 0 OR id BETWEEN 100 AND 5000;
        ALTER TABLE %1$s RENAME COLUMN small TO tiny; ALTER TABLE %1$s ADD COLUMN added int DEFAULT 4"""
            .formatted(table, properties);
    remote.direct().sql(script);
    local.sql(script);
    for (String sql :
        List.of(
            "FROM %s LIMIT 3000",
            "SELECT *, _pos, _row_id FROM %s WHERE id BETWEEN 41000 AND 41100 AND added = 4",
            "SELECT id FROM %s WHERE s IS NULL AND tiny = 7 LIMIT 5",
            "SELECT id FROM %s WHERE id < 0 OR id %% 20000 = 1 LIMIT 5",
            "SELECT count(*), sum(added) FROM %s",
            "SELECT max(s), min(d), max(n.y), count(u) FROM %s")) {
      assertThat(Values.text(remote.query(sql.formatted(table))))
          .as(sql)
          .isEqualTo(Values.text(local.sql(sql.formatted(table))));
    }
    try (Rows preview =
        remote.workbench().reader().read(scan(table.substring(3), ""), Progress.none())) {
      assertThat(Values.text(preview.take(9000)))
          .isEqualTo(Values.text(local.sql("FROM " + table + " ORDER BY id LIMIT 9000")));
    }
  }
}
