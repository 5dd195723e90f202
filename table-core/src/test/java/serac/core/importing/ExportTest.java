package serac.core.importing;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.engine.Engine;
import serac.core.engine.Scratch;
import serac.core.engine.Session;
import serac.core.testing.TestLake;
import serac.core.text.Values;

class ExportTest {
  @TempDir Path folder;
  private TestLake lake;
  private Path out;

  @BeforeEach
  void createTable() throws IOException {
    lake = TestLake.sqlite(folder.resolve("lake"));
    out = Files.createDirectory(folder.resolve("it's out"));
    TestLake.append(
        lake.create(
            "t",
            new Schema(
                optional(1, "id", Types.LongType.get()),
                optional(2, "note", Types.StringType.get()))),
        row(-1L, "=1+1"),
        row(9007199254740994L, null));
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void csvDefusesFormulasAndKeepsNumbers() {
    assertThat(export("FROM t ORDER BY id", "a.csv")).isEqualTo(2);
    assertThat(out.resolve("a.csv")).hasContent("id,note\n-1,'=1+1\n9007199254740994,");
  }

  @Test
  void jsonLinesKeepsNestingAndEveryColumn() {
    export("SELECT id, id, [note] AS notes FROM t ORDER BY 1", "a.jsonl");
    assertThat(out.resolve("a.jsonl"))
        .hasContent(
            """
   {"id":-1,"id_1":-1,"notes":["=1+1"]}
   {"id":9007199254740994,"id_1":9007199254740994,"notes":[null]}
   """);
  }

  @Test
  void parquetKeepsEveryDigitOfASum() {
    assertThat(export("SELECT sum(id) AS total, max(note) FROM t; -- all", "a.parquet"))
        .isEqualTo(1);
    Engine engine = TestLake.WORKBENCH.engine();
    List<Path> file = List.of(out.resolve("a.parquet"));
    try (Scratch scratch = engine.scratch();
        Session session = engine.open(ZoneOffset.UTC, scratch, file)) {
      assertThat(
              Values.json(
                  session.list("FROM read_parquet(" + Engine.list(file) + ")", Progress.none())))
          .isEqualTo("[[9007199254740993,\"=1+1\"]]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.jsonl", "a.parquet"})
  void aQueryThatFailsMidwayLeavesTheOldFile(String name) throws IOException {
    Files.writeString(out.resolve(name), "old");
    assertThatThrownBy(
            () ->
                export(
                    "SELECT CASE WHEN i > 300000 THEN error('too far') ELSE i END FROM range(400000) r(i)",
                    name))
        .hasMessageContaining("too far");
    assertThat(out.resolve(name)).hasContent("old");
    assertThat(out.toFile().list()).containsExactly(name);
  }

  @Test
  void aMissingFolderIsNamed() {
    assertThatThrownBy(() -> export("FROM t", "gone/a.csv"))
        .hasMessageContaining("its folder does not exist");
  }

  private long export(String sql, String name) {
    Path target = out.resolve(name);
    return Export.write(
        TestLake.WORKBENCH.workspace(lake.connection()),
        List.of("db"),
        sql,
        target,
        FileKind.of(target).orElseThrow(),
        Progress.none());
  }
}
