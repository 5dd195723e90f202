package serac.core.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.parquet.Parquet;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.testing.TestLake;

/** Files that DuckDB writes, held against those of the library's writer. */
class FastWriterTest {
  /** Any Parquet property that DuckDB cannot follow leaves a table to the library. */
  private static final String BY_LIBRARY = "'write.parquet.page-row-limit' = '20000'";

  private static final String COLUMNS =
      """
      id int NOT NULL, "L l" bigint, f float, d double, small decimal(4,2), mid decimal(18,3), big decimal(38,5), day date, t time,
      ts timestamp, tz timestamp_ltz, s string, b binary, ok boolean, u uuid, none string,
      st struct<x: double, "y.z": struct<name: string, at: date>>, li array<struct<n: float>>, m map<string, array<int>>""";

  private static final String AWKWARD =
      """
      SELECT i, [NULL, -9223372036854775808, 9223372036854775807, 3][i % 4 + 1],
        ['nan', '-1.5', '2.5', 'inf', NULL][i % 5 + 1]::FLOAT, ['-inf', '7', '1e308', NULL][i % 4 + 1]::DOUBLE,
        [-99.99, 99.99, NULL][i % 3 + 1], -12345678.125 * i, (i - 5) * 123456789012345678901234.56789::DECIMAL(33,5),
        DATE '1969-12-25' + i::INT, TIME '23:59:59.999999', TIMESTAMP '1969-12-31 22:30:00.5' + to_minutes(i),
        TIMESTAMPTZ '2024-01-01 00:00:00+02' + to_hours(i), ['', 'é中😀 past sixteen characters', NULL, 'a' || chr(0)][i % 4 + 1],
        unhex(['', 'ff00', '7f'][i % 3 + 1]), i % 2 = 0, ('1' || md5(i::VARCHAR)[2:])::UUID, NULL,
        CASE WHEN i % 3 > 0 THEN {'x': i + 0.5, 'y.z': CASE WHEN i % 2 = 0 THEN {'name': 'n' || i, 'at': DATE '2020-02-29'} END} END,
        CASE i % 4 WHEN 0 THEN [] WHEN 1 THEN [NULL, {'n': 'nan'::FLOAT}] WHEN 2 THEN [{'n': 1.5::FLOAT}] END,
        CASE i % 3 WHEN 0 THEN MAP {} WHEN 1 THEN MAP {'k': [1, NULL], 'l': NULL} END
      FROM range(5000) AS r(i)""";

  @TempDir Path folder;
  private TestLake lake;

  @BeforeEach
  void open() {
    lake = TestLake.sqlite(folder);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void rowsAndMetricsAreThoseOfTheLibrary() throws IOException {
    lake.sql(
        """
        CREATE TABLE db.fast (%1$s) TBLPROPERTIES ('write.parquet.row-group-size-bytes' = '200000');
        CREATE TABLE db.plain (%1$s) TBLPROPERTIES (%2$s);
        INSERT INTO db.fast %3$s;
        INSERT INTO db.plain %3$s"""
            .formatted(COLUMNS, BY_LIBRARY, AWKWARD));
    DataFile fast = files("fast").get(0);
    DataFile plain = files("plain").get(0);

    assertThat(isByDuckDb(fast)).isTrue();
    assertThat(isByDuckDb(plain)).isFalse();
    assertThat(fast.splitOffsets()).hasSize(3);
    assertThat(records("fast")).isEqualTo(records("plain"));
    assertThat(new TreeMap<>(fast.lowerBounds())).isEqualTo(new TreeMap<>(plain.lowerBounds()));
    assertThat(new TreeMap<>(fast.upperBounds())).isEqualTo(new TreeMap<>(plain.upperBounds()));
    assertThat(new TreeMap<>(fast.valueCounts())).isEqualTo(new TreeMap<>(plain.valueCounts()));
    assertThat(new TreeMap<>(fast.nullValueCounts()))
        .isEqualTo(new TreeMap<>(plain.nullValueCounts()));
    assertThat(new TreeMap<>(fast.nanValueCounts()))
        .isEqualTo(new TreeMap<>(plain.nanValueCounts()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bucket(7, id), truncate(3, s), f, ok",
        "bucket(3, s), bucket(3, b), bucket(2, u), bucket(2, mid), bucket(2, tz), bucket(2, day), bucket(2, t)",
        "truncate(100, id), truncate(1, b), truncate(50000000, mid), small, d, t",
        "year(day), month(tz), hour(ts), truncate(2, st.`y.z`.name)",
        "day(ts), day, b, tz, u"
      })
  void partitionValuesAreThoseOfTheLibrarysTransforms(String fields) throws IOException {
    lake.sql(
        "CREATE TABLE db.t (%s) PARTITIONED BY (%s); INSERT INTO db.t %s WHERE i %% 9 = 0 AND i < 200"
            .formatted(COLUMNS, fields, AWKWARD));
    Table table = lake.library("t");
    InternalRecordWrapper internal = new InternalRecordWrapper(table.schema().asStruct());
    PartitionKey expected = new PartitionKey(table.spec(), table.schema());

    for (DataFile file : files("t")) {
      for (Record row : records(table, file)) {
        expected.partition(internal.wrap(row));
        assertThat(table.spec().partitionToPath(file.partition())).isEqualTo(expected.toPath());
      }
    }
    assertThat(files("t"))
        .extracting(file -> table.spec().partitionToPath(file.partition()))
        .doesNotHaveDuplicates();
    assertThat(records("t")).hasSize(23);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int | truncate(10, c) | -2147483648",
        "long | truncate(10, c) | -9223372036854775801",
        "int | truncate(2000000000, c) | 1999999999",
        "decimal(5,2) | truncate(50, c) | -999.99",
        "timestamp | hour(c) | make_timestamp(290000, 1, 1, 0, 0, 0)"
      })
  void aPartitionValueThatWouldOverflowIsRefused(String type, String field, String value) {
    lake.sql("CREATE TABLE db.t (c %s) PARTITIONED BY (%s)".formatted(type, field));

    assertThatThrownBy(() -> lake.sql("INSERT INTO db.t SELECT " + value))
        .hasMessageContaining("of column c cannot be computed for");
  }

  @Test
  void theSignOfZeroSurvivesWritingAndSorting() {
    lake.sql(
        """
        CREATE TABLE db.t (d double, li array<double>);
        ALTER TABLE db.t WRITE ORDERED BY d;
        INSERT INTO db.t SELECT z, [z] FROM (SELECT if(i = 500, '-0.0', '0.0')::DOUBLE AS z FROM range(1000) AS r(i))""");

    assertThat(records("t").get(0)).hasToString("Record(-0.0, [-0.0])");
    assertThat(records("t").subList(1, 1000))
        .extracting(Object::toString)
        .containsOnly("Record(0.0, [0.0])");
  }

  @Test
  void aLargeResultIsCutIntoFilesInItsOrder() throws IOException {
    lake.sql(
        "CREATE TABLE db.t TBLPROPERTIES ('write.target-file-size-bytes' = '400000') AS SELECT i, hash(i) // 2 / 7 AS h FROM range(150000) AS r(i) ORDER BY i DESC");

    assertThat(files("t"))
        .hasSizeBetween(3, 5)
        .allSatisfy(file -> assertThat(file.fileSizeInBytes()).isBetween(250_000L, 500_000L));
    assertThat(records("t"))
        .extracting(row -> (Long) row.get(0))
        .hasSize(150_000)
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(lake.sql("SELECT count(*) FROM db.t WHERE i = 77777")).containsExactly(List.of(1L));
  }

  @Test
  void wideRowsGetSmallRowGroups() throws IOException {
    lake.sql(
        "CREATE TABLE db.t AS SELECT i, repeat(md5(i::VARCHAR), 400) AS s FROM range(3000) AS r(i)");

    assertThat(isByDuckDb(files("t").get(0))).isTrue();
    assertThat(files("t").get(0).splitOffsets()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "PARTITIONED BY (odd)"})
  void wideRowsAreSortedAndPartitioned(String partitioning) {
    lake.sql(
        """
        CREATE TABLE db.t (i long, odd boolean, s struct<text: string>) %s;
        ALTER TABLE db.t WRITE ORDERED BY i DESC;
        INSERT INTO db.t SELECT i, i %% 2 = 1, {'text': repeat(i::VARCHAR, 1000)} FROM range(200) AS r(i)"""
            .formatted(partitioning));

    assertThat(files("t")).hasSize(partitioning.isEmpty() ? 1 : 2);
    for (DataFile file : files("t")) {
      assertThat(records(lake.library("t"), file))
          .hasSize(200 / files("t").size())
          .allMatch(row -> ((Record) row.get(2)).get(0).equals(row.get(0).toString().repeat(1000)))
          .extracting(row -> (Long) row.get(0))
          .isSortedAccordingTo(Comparator.reverseOrder());
    }
  }

  @Test
  void parquetPropertiesAreFollowed() throws IOException {
    String create =
        "CREATE TABLE db.%s TBLPROPERTIES ('write.parquet.%s' = '%s') AS SELECT 'v' || i %% 3 AS s, md5((i // 50)::VARCHAR) || i AS h FROM range(9000) AS r(i);";
    lake.sql(
        create.formatted("stats", "stats-enabled.column.s", "false")
            + create.formatted("dictionary", "dict-encoding-enabled.column.s", "false")
            + create.formatted("groups", "row-group-size-bytes", "500")
            + create.formatted("light", "compression-level", "1")
            + create.formatted("hard", "compression-level", "19"));

    assertThat(firstChunk("stats").getStatistics().hasNonNullValue()).isFalse();
    assertThat(firstChunk("dictionary").hasDictionaryPage()).isFalse();
    assertThat(files("groups").get(0).splitOffsets()).hasSizeGreaterThan(10);
    assertThat(files("hard").get(0).fileSizeInBytes())
        .isNotEqualTo(files("light").get(0).fileSizeInBytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "lz4_raw", "gzip"})
  void aCodecIsWrittenAndRead(String codec) throws IOException {
    lake.sql(
        "CREATE TABLE db.t TBLPROPERTIES ('write.parquet.compression-codec' = '%s') AS FROM range(1000); DELETE FROM db.t WHERE range = 999"
            .formatted(codec));

    assertThat(firstChunk("t").getCodec().name()).isEqualToIgnoringCase(codec);
    assertThat(lake.sql("SELECT sum(range)::BIGINT FROM db.t")).containsExactly(List.of(498_501L));
  }

  @Test
  void metricsModesAreFollowed() {
    lake.sql(
        """
        CREATE TABLE db.t TBLPROPERTIES ('write.metadata.metrics.default' = 'none', 'write.metadata.metrics.column.c' = 'counts',
          'write.metadata.metrics.column.s' = 'truncate(2)') AS SELECT 1.5::DOUBLE AS d, 2.5::DOUBLE AS c, 'abcd' AS s;
        CREATE TABLE db.whole TBLPROPERTIES ('write.metadata.metrics.default' = 'full') AS SELECT repeat('中', 200) AS s""");

    assertThat(files("t").get(0).valueCounts()).containsOnlyKeys(2, 3);
    assertThat(files("t").get(0).upperBounds())
        .isEqualTo(Map.of(3, StandardCharsets.UTF_8.encode("ac")));
    assertThat(files("whole").get(0).upperBounds())
        .isEqualTo(Map.of(1, StandardCharsets.UTF_8.encode("中".repeat(200))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aFieldCountsAsNullWhereItsStructIs(String format) {
    lake.sql(
        "CREATE TABLE db.t (s struct<a: double>) TBLPROPERTIES ('write.format.default' = '%s', %s); INSERT INTO db.t VALUES (NULL), ({'a': 1})"
            .formatted(format, BY_LIBRARY));

    assertThat(files("t").get(0).valueCounts()).containsEntry(2, 2L);
    assertThat(files("t").get(0).nullValueCounts()).containsEntry(2, 1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'a' = 'b'", BY_LIBRARY})
  void uuidsHaveNoBounds(String property) {
    lake.sql(
        "CREATE TABLE db.t TBLPROPERTIES (%s) AS SELECT (c || repeat('0', 31))::UUID AS first, (repeat('0', 16) || c || repeat('0', 15))::UUID AS second FROM unnest(['1', 'f']) AS t(c)"
            .formatted(property));

    assertThat(files("t").get(0).lowerBounds()).isNullOrEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"{'a': NULL}, NULL | s.a", "NULL, [[{'b': 1}, {'b': NULL}]] | .b"})
  void aRequiredFieldIsCheckedAtAnyDepth(String values, String path) {
    lake.sql(
        "CREATE TABLE db.t (s struct<a: int NOT NULL>, li array<array<struct<b: int NOT NULL>>>); INSERT INTO db.t VALUES (NULL, [NULL, [NULL]])");

    assertThatThrownBy(() -> lake.sql("INSERT INTO db.t VALUES (" + values + ")"))
        .hasMessageContaining(path + " is required");
  }

  private List<DataFile> files(String table) {
    List<DataFile> files = new ArrayList<>();
    lake.library(table)
        .newScan()
        .includeColumnStats()
        .planFiles()
        .forEach(task -> files.add(task.file()));
    return files;
  }

  private List<Record> records(String name) {
    Table table = lake.library(name);
    return files(name).stream().flatMap(file -> records(table, file).stream()).toList();
  }

  private static List<Record> records(Table table, DataFile file) {
    List<Record> rows = new ArrayList<>();
    Parquet.read(table.io().newInputFile(file.location()))
        .project(table.schema())
        .createReaderFunc(stored -> GenericParquetReaders.buildReader(table.schema(), stored))
        .<Record>build()
        .forEach(rows::add);
    return rows;
  }

  private ColumnChunkMetaData firstChunk(String table) throws IOException {
    return footer(files(table).get(0)).getBlocks().get(0).getColumns().get(0);
  }

  private static boolean isByDuckDb(DataFile file) throws IOException {
    return footer(file).getFileMetaData().getCreatedBy().startsWith("DuckDB");
  }

  private static ParquetMetadata footer(DataFile file) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            new LocalInputFile(Path.of(file.location().replaceFirst("^file:", ""))))) {
      return reader.getFooter();
    }
  }
}
