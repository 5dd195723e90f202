package serac.core.scan;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.Variants;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.catalog.Connection;
import serac.core.catalog.Places;
import serac.core.settings.Home;
import serac.core.table.OpenTable;
import serac.core.testing.Folders;
import serac.core.testing.TestLake;
import serac.core.text.Rows;
import serac.core.text.Values;
import serac.core.workbench.Workbench;

/** Every test reads both with the row reader and through DuckDB, and the two must agree. */
class RowReaderTest {
  private static final Schema GUESTS =
      new Schema(
          optional(1, "id", Types.IntegerType.get()), optional(2, "badge", Types.StringType.get()));

  @TempDir Path folder;
  private TestLake lake;
  private Workbench workbench;

  @BeforeEach
  void open() {
    lake = TestLake.warehouse(folder.resolve("lake"));
    workbench = new Workbench(Home.under(folder.resolve("home")));
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @ParameterizedTest
  @CsvSource({"parquet, true", "orc, false", "avro, true"})
  void readsEveryType(String format, boolean variants) {
    List<String> types =
        List.of(
            "boolean",
            "int",
            "long",
            "float",
            "double",
            "decimal(38, 2)",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "timestamp_ns",
            "timestamptz_ns",
            "string",
            "uuid",
            "fixed[2]",
            "binary",
            variants ? "variant" : "string");
    Schema schema =
        new Schema(
            IntStream.range(0, types.size())
                .mapToObj(i -> optional(i + 1, "c" + i, Types.fromTypeName(types.get(i))))
                .toList());
    LocalDateTime micros = LocalDateTime.parse("2022-02-28T09:15:30.000001");
    LocalDateTime nanos = micros.plusNanos(2);
    Table table = lake.create("t", schema, "format-version", "3", "write.format.default", format);
    TestLake.append(
        table,
        row(
            true,
            -1,
            5_000_000_000L,
            0.1f,
            Double.NaN,
            new BigDecimal("-12.50"),
            LocalDate.of(1500, 1, 1),
            micros.toLocalTime(),
            micros,
            micros.atOffset(ZoneOffset.UTC),
            nanos,
            nanos.atOffset(ZoneOffset.UTC),
            "杭州",
            new UUID(-1, 1),
            new byte[] {1, -1},
            ByteBuffer.allocate(0),
            variants ? Variant.of(Variants.emptyMetadata(), Variants.of("text")) : "text"),
        Arrays.asList(new Object[types.size()]));

    assertThat(read(lake.open("t")))
        .containsExactly(
            """
        [true,-1,5000000000,0.1,"NaN",-12.50,"1500-01-01","09:15:30.000001","2022-02-28 09:15:30.000001","2022-02-28 09:15:30.000001+00",\
        "2022-02-28 09:15:30.000001002","2022-02-28 09:15:30.000001002+00","杭州","ffffffff-ffff-ffff-0000-000000000001","0x01ff","0x","text"]""",
            "[" + "null,".repeat(types.size() - 1) + "null]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void followsFieldIdsThroughEvolutionAtAnyDepth(String format) {
    Types.StructType part =
        Types.StructType.of(
            optional(10, "a", Types.IntegerType.get()), optional(11, "b", Types.StringType.get()));
    Types.StructType other = Types.StructType.of(optional(12, "a", Types.FloatType.get()));
    Table table =
        lake.create(
            "t",
            new Schema(
                optional(1, "parts", Types.ListType.ofOptional(3, part)),
                optional(
                    2, "byName", Types.MapType.ofOptional(4, 5, Types.StringType.get(), other))),
            "format-version",
            "3",
            "write.format.default",
            format);
    TestLake.append(
        table,
        row(
            Arrays.asList(TestLake.record(part, row(1, "old")), null),
            Map.of("k", TestLake.record(other, row(0.5f)))),
        row(null, null));
    table
        .updateSchema()
        .deleteColumn("parts.element.b")
        .updateColumn("byName.value.a", Types.DoubleType.get())
        .commit();
    table
        .updateSchema()
        .renameColumn("parts.element.a", "b")
        .renameColumn("byName.value.a", "z")
        .commit();
    table
        .updateSchema()
        .addColumn("parts", "a", Types.IntegerType.get(), Literal.of(7))
        .addRequiredColumn("tier", Types.StringType.get(), Literal.of("basic"))
        .commit();

    assertThat(read(lake.open("t")))
        .containsExactly(
            "[[{\"b\":1,\"a\":7},null],{\"k\":{\"z\":0.5}},\"basic\"]", "[null,null,\"basic\"]");
  }

  @Test
  void appliesEqualityDeletesOfADroppedColumnToOlderRowsOnly() throws IOException {
    Table table = lake.create("t", GUESTS);
    TestLake.append(table, row(1, "x"), row(2, null), row(3, "y"));
    Schema key = table.schema().select("badge");
    EqualityDeleteWriter<Record> deletes =
        new GenericFileWriterFactory.Builder(table)
            .equalityFieldIds(new int[] {2})
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(TestLake.fileNames(table).newOutputFile(), table.spec(), null);
    try (deletes) {
      deletes.write(List.of(TestLake.record(key.asStruct(), row("x")), GenericRecord.create(key)));
    }
    table
        .newRowDelta()
        .addDeletes(deletes.toDeleteFile())
        .addRows(TestLake.write(table, List.of(row(4, "x"))).get(0))
        .commit();
    table.updateSchema().deleteColumn("badge").commit();

    assertThat(read(lake.open("t"))).containsExactly("[3]", "[4]");
  }

  @Test
  void aCopyIsReadFromItsOwnFolderWithDeletesThatSpellPathsDifferently() throws IOException {
    Table table = lake.create("t", GUESTS);
    DataFile file = TestLake.append(table, row(1, "x"), row(2, "y")).get(0);
    PositionDeleteWriter<Record> deletes =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(TestLake.fileNames(table).newOutputFile(), table.spec(), null);
    try (deletes) {
      deletes.write(PositionDelete.<Record>create().set("hdfs://127.0.0.1:1" + file.location(), 0));
    }
    table.newRowDelta().addDeletes(deletes.toDeleteFile()).commit();
    Path copy = Folders.copy(Path.of(table.location()), folder.resolve("a [copy] 100%3A"));
    Folders.delete(Path.of(table.location()));

    try (Connection connection = Connection.open(Places.specFor(copy.toString(), Map.of()))) {
      assertThat(read(OpenTable.find(connection, List.of("t")))).containsExactly("[2,\"y\"]");
    }
  }

  @Test
  void readsAnImportedFileByNameAndItsPartitionFromTheManifest() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "floor", Types.IntegerType.get()),
            optional(3, "city", Types.StringType.get()));
    Table table =
        lake.create(
            "t",
            schema,
            PartitionSpec.builderFor(schema).identity("city").build(),
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(schema)));
    MessageType stored =
        MessageTypeParser.parseMessageType(
            "message m { optional int32 floor; optional int32 id; }");
    Path file = Files.createDirectories(folder.resolve("city=wrong")).resolve("imported.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(stored).build()) {
      writer.write(new SimpleGroup(stored).append("floor", 10).append("id", 1));
    }
    table
        .newAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath(file.toString())
                .withPartitionPath("city=Oslo")
                .withRecordCount(1)
                .withFileSizeInBytes(1)
                .build())
        .commit();
    table.updateSchema().renameColumn("floor", "level").commit();

    assertThat(read(lake.open("t"))).containsExactly("[1,10,\"Oslo\"]");
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, data",
    "orc, data",
    "avro, data",
    "parquet, manifest",
    "parquet, manifest list"
  })
  void namesAFileThatIsCutShortOrMissing(String format, String kind) throws IOException {
    Table table = lake.create("t", GUESTS, "write.format.default", format);
    DataFile data = TestLake.append(table, row(1, "x")).get(0);
    Path victim =
        Path.of(
            switch (kind) {
              case "data" -> data.location();
              case "manifest" -> table.currentSnapshot().allManifests(table.io()).get(0).path();
              default -> table.currentSnapshot().manifestListLocation();
            });
    byte[] whole = Files.readAllBytes(victim);

    for (int length : new int[] {whole.length - 20, whole.length / 2, 0}) {
      Files.write(victim, Arrays.copyOf(whole, length));
      assertUnreadable(victim, "truncated");
    }
    Files.delete(victim);
    assertUnreadable(victim, "does not exist");
  }

  private void assertUnreadable(Path file, String cause) {
    for (String where : List.of("", "id > 0")) {
      assertThatThrownBy(() -> read(lake.open("t"), where))
          .isInstanceOf(SeracException.class)
          .hasMessageContainingAll(file.getFileName().toString(), cause);
    }
  }

  private List<String> read(OpenTable table) {
    List<String> rows = read(table, "");
    assertThat(read(table, "random() >= 0")).as("through DuckDB").isEqualTo(rows);
    return rows;
  }

  private List<String> read(OpenTable table, String where) {
    try (Rows rows =
        workbench
            .reader()
            .read(
                workbench.planner().scan(table.current(), where, Progress.none()),
                Progress.none())) {
      return rows.take(100).stream()
          .map(Values::json)
          .sorted(Comparator.comparing(row -> row.replace("null", "~")))
          .toList();
    }
  }
}
