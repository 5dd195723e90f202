package serac.journey.cli;

import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.testing.TestLake;

/** No acknowledged commit is lost to another process, or to the death of its own. */
@Tag("slow")
@Timeout(300)
class RivalProcessesTest {
  private static final int WRITERS = 3;
  private static final int APPENDS = 8;
  @TempDir Path home;
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"catalog.db", ""})
  void rivalAppendsAllLand(String name) throws Exception {
    Path place = createTable(name);
    List<SeracProcess> writers = new ArrayList<>();
    try {
      for (int writer = 0; writer < WRITERS; writer++) {
        writers.add(new SeracProcess(home, place, appends(writer, APPENDS)));
      }
      for (SeracProcess writer : writers) {
        writer.awaitSuccess();
        assertThat(writer.acknowledged()).isEqualTo(APPENDS);
      }
    } finally {
      writers.forEach(SeracProcess::close);
    }

    for (int writer = 0; writer < WRITERS; writer++) {
      assertThat(wholeAppends(place, writer)).isEqualTo(APPENDS);
    }
    assertThat(
            rows(place, "SELECT count(*) FROM db.t.history WHERE is_current_ancestor")
                .at("/0/0")
                .asInt())
        .isEqualTo(WRITERS * APPENDS);
  }

  /**
   * Each writer dies as a file of one stage of a write appears, and the next carries on from there.
   */
  @ParameterizedTest
  @ValueSource(strings = {"catalog.db", ""})
  void aKilledWriterLeavesTheTableWhole(String name) throws Exception {
    Path place = createTable(name);
    List<String> stages = List.of(".*\\.parquet", "snap-.*\\.avro", ".*\\.metadata\\.json");
    for (int writer = 0; writer < stages.size(); writer++) {
      String stage = stages.get(writer);
      SeracProcess process = new SeracProcess(home, place, appends(writer, 200));
      try (process) {
        process.await(() -> process.acknowledged() > 0);
        long before = count(folder.toFile(), stage);
        process.await(() -> count(folder.toFile(), stage) > before);
      }
      assertThat(wholeAppends(place, writer))
          .as(stage)
          .isBetween(process.acknowledged(), process.acknowledged() + 1);
    }
    new Serac(home).json("sql", place, appends(9, 1), "--write");
    assertThat(wholeAppends(place, 9)).isEqualTo(1);
  }

  private Path createTable(String name) {
    Schema schema =
        new Schema(
            required(1, "writer", Types.IntegerType.get()),
            required(2, "turn", Types.IntegerType.get()),
            required(3, "half", Types.IntegerType.get()));
    try (TestLake lake = name.isEmpty() ? TestLake.warehouse(folder) : TestLake.sqlite(folder)) {
      lake.create("t", schema, PartitionSpec.builderFor(schema).identity("half").build());
    }
    return folder.resolve(name);
  }

  /** Each append writes two files, so that half of one would show. */
  private static String appends(int writer, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            turn ->
                "INSERT INTO db.t VALUES (%1$d, %2$d, 1), (%1$d, %2$d, 2);".formatted(writer, turn))
        .collect(Collectors.joining("\n"));
  }

  /**
   * How many of the writer's appends the table holds, each of them whole, once and without a gap.
   */
  private long wholeAppends(Path place, int writer) {
    JsonNode turns =
        rows(
            place,
            "SELECT turn, list(half ORDER BY half) FROM db.t WHERE writer = "
                + writer
                + " GROUP BY turn ORDER BY turn");
    for (int turn = 0; turn < turns.size(); turn++) {
      assertThat(turns.get(turn)).hasToString("[" + turn + ",[1,2]]");
    }
    return turns.size();
  }

  private JsonNode rows(Path place, String sql) {
    return new Serac(home).json("sql", place, sql).get("rows");
  }

  /** Unlike {@code Files.walk}, this does not mind files that vanish meanwhile. */
  private static long count(File file, String pattern) {
    File[] children = file.listFiles();
    return children == null
        ? (file.getName().matches(pattern) ? 1 : 0)
        : Stream.of(children).mapToLong(child -> count(child, pattern)).sum();
  }
}
