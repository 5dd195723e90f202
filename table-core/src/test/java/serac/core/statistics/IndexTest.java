package serac.core.statistics;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.change.PendingChange;
import serac.core.change.StaleReviewException;
import serac.core.filter.Filter;
import serac.core.scan.LiveFile;
import serac.core.scan.Scan;
import serac.core.scan.ScanPlan;
import serac.core.scan.ScanPlanner;
import serac.core.scan.Verdict;
import serac.core.storage.Locations;
import serac.core.table.TableState;
import serac.core.testing.TestLake;

class IndexTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.IntegerType.get()),
          optional(2, "color", Types.StringType.get()),
          optional(3, "size", Types.StringType.get()));
  @TempDir Path folder;
  private TestLake lake;
  private Table table;

  @BeforeEach
  void open() {
    lake = TestLake.sqlite(folder);
    table = lake.create("t", SCHEMA);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  /** A planner of its own remembers nothing of earlier plans. */
  private ScanPlan plan(String where) {
    return new ScanPlanner(TestLake.WORKBENCH.engine())
        .plan(lake.open("t").current(), where, Progress.none());
  }

  private long kept(String where) {
    return plan(where).kept().files();
  }

  private List<Path> ownFiles() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> path.getParent().endsWith("_serac")).toList();
    }
  }

  private long refresh() {
    try (PendingChange change = lake.review("REFRESH INDEX i ON db.t")) {
      change.commit(Progress.none());
      return change.review().figures().get("files_read");
    }
  }

  private List<Object> coverage() {
    return lake.sql("SHOW INDEXES ON db.t").get(0).subList(3, 5);
  }

  /** A file whose bounds admit every id from 0 to 1000. */
  private DataFile wide(int id) {
    return TestLake.append(table, row(0), row(id), row(1000)).get(0);
  }

  @Test
  void aPointLookUpKeepsAtMostOneInTwentyOverlappingFiles() {
    AppendFiles append = table.newAppend();
    for (int file = 0; file < 200; file++) {
      int first = file;
      append.appendFile(
          TestLake.write(
                  table, IntStream.range(0, 800).mapToObj(i -> row(first + i * 200)).toList())
              .get(0));
    }
    append.commit();
    assertThat(kept("id = 54321")).isEqualTo(200);
    lake.sql("CREATE INDEX i ON TABLE db.t USING BLOOMFILTER (id OPTIONS (fpp = 0.01))");
    for (int id = 54_321; id < 150_000; id += 9_973) {
      ScanPlan plan =
          TestLake.WORKBENCH
              .planner()
              .plan(lake.open("t").current(), "id = " + id, Progress.none());
      assertThat(plan.kept().files()).isBetween(1L, 10L);
      assertThat(plan.totals(Verdict.SKIPPED_BY_INDEX).files())
          .isEqualTo(200 - plan.kept().files());
    }
    assertThat(plan("id = 54321").files().flatMap(file -> file.reason().stream()))
        .containsOnly("no row has id = 54321 (index i)");
    assertThat(lake.sql("SELECT id FROM db.t WHERE id IN (54321, 777) ORDER BY id"))
        .containsExactly(row(777), row(54_321));
    assertThat(lake.open("t").metadata().statisticsFiles()).isEmpty();
  }

  @Test
  void bitmapsSkipAFileThatHoldsBothValuesButNeverInOneRow() {
    TestLake.append(table, row(1, "red", "S"), row(2, "blue", "XL"), row(3, null, "S"));
    TestLake.append(table, row(1, "red", "XL"), row(2, "blue", "S"), row(3, null, "XL"));
    lake.sql(
        "CREATE INDEX i ON db.t USING BITMAP (color); CREATE INDEX j ON db.t USING BITMAP (size)");
    assertThat(
            plan("color = 'red' AND size = 'XL'").files().flatMap(file -> file.reason().stream()))
        .singleElement()
        .asString()
        .contains("no one row", "color = 'red'", "size = 'XL'");
    assertThat(kept("color IS NULL AND size = 'S'")).isEqualTo(1);
    assertThat(kept("(color = 'red' AND size = 'XL') OR (color = 'blue' AND size = 'S')"))
        .isEqualTo(1);
    assertThat(kept("color = 'green' OR size = 'T'")).isZero();
    assertThat(kept("color = 'green' OR id = 2")).isEqualTo(2);
  }

  @Test
  void aFileWithTooManyValuesIsKept() {
    wide(5);
    lake.sql("CREATE INDEX i ON db.t USING BITMAP (id) OPTIONS (max_values = 2)");
    assertThat(kept("id = 6")).isEqualTo(1);
    assertThat(lake.sql("SELECT id FROM db.t WHERE id = 1000")).hasSize(1);
  }

  @Test
  void itSurvivesRenamesWideningAndExpiryAndARefreshReadsOnlyNewFiles() throws IOException {
    DataFile first = wide(5);
    lake.sql("CREATE INDEX i ON db.t USING BLOOMFILTER (id)");
    wide(6);
    table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .renameColumn("id", "code")
        .commit();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    assertThat(coverage()).containsExactly(1L, 2L);
    assertThat(kept("code = 7")).isEqualTo(1);
    assertThat(kept("code = 5")).isEqualTo(2);
    Files.delete(Locations.toPath(first.location()));
    assertThat(refresh()).isEqualTo(1);
    assertThat(kept("code = 7")).isZero();
    assertThat(lake.review("REFRESH INDEX I ON db.t").review().changes()).isEmpty();
    table.newDelete().deleteFile(first).commit();
    assertThat(refresh()).isZero();
    assertThat(ownFiles()).hasSize(1);
    lake.sql("DROP INDEX i ON db.t; DROP INDEX IF EXISTS i ON db.t");
    assertThat(ownFiles()).isEmpty();
    assertThat(kept("code = 7")).isEqualTo(1);
  }

  @Test
  void manyRefreshesLeaveFewFiles() throws IOException {
    lake.sql("CREATE INDEX i ON db.t USING BITMAP (id)");
    for (int id = 1; id <= 11; id++) {
      wide(id);
      assertThat(refresh()).isEqualTo(1);
    }
    assertThat(ownFiles()).hasSize(8);
    assertThat(coverage()).containsExactly(11L, 11L);
    assertThat(kept("id IN (1, 11)")).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing", "truncated", "zeroed"})
  void damageCostsSpeedButNoRowsUntilARefreshMendsIt(String damage) throws IOException {
    wide(5);
    wide(6);
    lake.sql("CREATE INDEX i ON db.t USING BLOOMFILTER (id)");
    Path file = ownFiles().get(0);
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, 70, (byte) 0);
    Files.write(file, damage.equals("zeroed") ? bytes : Arrays.copyOf(bytes, 100));
    if (damage.equals("missing")) {
      Files.delete(file);
    }
    assertThat(kept("id = 5")).isEqualTo(2);
    assertThat(plan("id = 5").notes())
        .singleElement()
        .asString()
        .contains("The index i is damaged");
    assertThat(lake.sql("SELECT id FROM db.t WHERE id = 5")).hasSize(1);
    assertThat(refresh()).isEqualTo(2);
    assertThat(kept("id = 5")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"BLOOMFILTER", "BITMAP"})
  void randomDamageNeverLosesARowOrFailsAPlan(String kind) throws IOException {
    wide(5);
    wide(6);
    lake.sql("CREATE INDEX i ON db.t USING " + kind + " (id)");
    TableState state = lake.open("t").current();
    Filter filter =
        Filter.parse("id = 5", state.schema(), ZoneOffset.UTC, TestLake.WORKBENCH.engine());
    Supplier<Scan> scan =
        () -> new ScanPlanner(TestLake.WORKBENCH.engine()).scan(state, filter, Progress.none());
    List<LiveFile> needed = scan.get().files();
    Path file = ownFiles().get(0);
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(11);
    Set<Integer> kept = new HashSet<>();
    for (int round = 0; round < 200; round++) {
      byte[] damaged =
          Arrays.copyOf(whole, round % 10 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
      // Every fifth round hits the footer's own size or flags.
      damaged[
              round % 5 == 1
                  ? damaged.length - 5 - random.nextInt(8)
                  : random.nextInt(damaged.length)] =
          (byte) (round % 2 == 0 ? random.nextInt(256) : '0' + random.nextInt(10));
      Files.write(file, damaged);
      List<LiveFile> files = scan.get().files();
      assertThat(files).containsAll(needed);
      kept.add(files.size());
    }
    assertThat(kept).containsExactlyInAnyOrder(1, 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[",
        "null",
        "{\"version\":2}",
        "{\"version\":1,\"kind\":\"BITMAP\",\"columns\":[],\"files\":[\"../other.puffin\"]}"
      })
  void anUnreadableDefinitionIsShownAndCanBeDropped(String definition) {
    wide(5);
    table.updateProperties().set("serac.index.i", definition).commit();
    assertThat(kept("id = 6")).isEqualTo(1);
    assertThat(lake.sql("SHOW INDEXES ON db.t").get(0).get(6)).asString().contains("serac.index.i");
    assertThat(lake.sql("DROP INDEX i ON db.t; SHOW INDEXES ON db.t")).isEmpty();
  }

  @Test
  void anotherNameMappingUncoversTheFiles() {
    wide(5);
    lake.sql("CREATE INDEX i ON db.t USING BITMAP (id)");
    table
        .updateProperties()
        .set(TableProperties.DEFAULT_NAME_MAPPING, "[{\"field-id\":1,\"names\":[\"code\"]}]")
        .commit();
    assertThat(kept("id = 6")).isEqualTo(1);
    assertThat(refresh()).isEqualTo(1);
    assertThat(kept("id = 6")).isZero();
  }

  @Test
  void aRivalsAppendLandsButARivalsIndexOfTheSameNameDoesNot() throws IOException {
    wide(5);
    PendingChange first = lake.review("CREATE INDEX i ON db.t USING BITMAP (id)");
    PendingChange second = lake.review("CREATE INDEX i ON db.t USING BITMAP (color)");
    wide(6);
    first.commit(Progress.none());
    assertThatThrownBy(() -> second.commit(Progress.none()))
        .isInstanceOf(StaleReviewException.class);
    assertThat(coverage()).containsExactly(1L, 2L);
    assertThat(ownFiles()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CREATE INDEX i ON db.t USING BTREE (id)|BLOOMFILTER or BITMAP",
        "CREATE INDEX i ON db.t USING BITMAP (nope)|no column nope",
        "CREATE INDEX i ON db.t USING BITMAP (id, ID)|named twice",
        "CREATE INDEX i ON db.t USING BITMAP (id OPTIONS (fpp = 0.1))|It has: max_values",
        "CREATE INDEX i ON db.t USING BLOOMFILTER (id) OPTIONS (fpp = 1)|between 0 and 1",
        "REFRESH INDEX i ON db.t|has no index i",
        "CREATE INDEX i ON db.t USING BITMAP (id); CREATE INDEX I ON db.t USING BITMAP (id)|already has"
      })
  void mistakesAreNamed(String script, String message) {
    assertThatThrownBy(() -> lake.sql(script)).hasMessageContaining(message);
  }

  @Test
  void aPurgeDeletesIndexesAndSketches() throws IOException {
    wide(5);
    lake.sql("CREATE INDEX i ON db.t USING BITMAP (id); ANALYZE TABLE db.t");
    assertThat(ownFiles()).hasSize(2);
    lake.sql("DROP TABLE db.t PURGE");
    assertThat(ownFiles()).isEmpty();
  }
}
