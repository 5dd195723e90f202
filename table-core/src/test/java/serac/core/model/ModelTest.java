package serac.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import serac.core.Progress;
import serac.core.scan.Scan;
import serac.core.table.At;
import serac.core.table.TableState;
import serac.core.testing.TestLake;
import serac.core.text.Rows;

/**
 * Plays random histories against a table and a plain model. Set SERAC_MODEL_SEEDS to a range such
 * as {@code 100-400} for a longer search.
 */
class ModelTest {
  private static final int STEPS = 30;
  private static final int STEPS_BETWEEN_CHECKS = 6;

  @TempDir Path folder;
  private final Model model = new Model();
  private final List<String> played = new ArrayList<>();

  static LongStream seeds() {
    String range = Objects.requireNonNullElse(System.getenv("SERAC_MODEL_SEEDS"), "1-3");
    return LongStream.rangeClosed(
        Long.parseLong(range.replaceFirst("-.*", "")),
        Long.parseLong(range.replaceFirst(".*-", "")));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void sqlTheRowReaderAndTheModelAgreeAtEveryRef(long seed) {
    Dice dice = new Dice(seed);
    try (TestLake lake = seed % 2 == 0 ? TestLake.warehouse(folder) : TestLake.sqlite(folder)) {
      Evolution evolution = new Evolution(model, dice);
      Writes writes = new Writes(model, dice);
      RefMoves moves = new RefMoves(model, dice, lake);
      play(lake, evolution.create(1 + (int) (seed % 3)));
      play(lake, writes.insert("main", true));
      for (int step = 1; step <= STEPS; step++) {
        play(
            lake,
            switch (dice.below(5)) {
              case 0, 1 -> evolution.any();
              case 2 -> moves.any();
              default -> writes.any();
            });
        if (step % STEPS_BETWEEN_CHECKS == 0) {
          model.branches.forEach(
              (name, head) -> check(lake, "BRANCH", name, head.rows(), model.columns, dice));
          model.tags.forEach(
              (name, version) -> check(lake, "TAG", name, version.rows(), version.columns(), dice));
        }
      }
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(e + "\nafter:\n" + String.join(";\n", played), e);
    }
  }

  /** Refs stay put once upkeep begins, as the model does not know of the snapshots that it adds. */
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void noMaintenanceChangesTheRowsAtAnyRef(long seed) {
    Dice dice = new Dice(-seed);
    try (TestLake lake = seed % 2 == 0 ? TestLake.warehouse(folder) : TestLake.sqlite(folder)) {
      Evolution evolution = new Evolution(model, dice);
      Writes writes = new Writes(model, dice);
      Upkeep upkeep = new Upkeep(model, dice);
      play(lake, evolution.create(1 + (int) (seed % 3)));
      play(lake, writes.insert("main", true));
      RefMoves moves = new RefMoves(model, dice, lake);
      for (int step = 0; step < STEPS / 2; step++) {
        play(lake, step % 3 == 0 ? moves.any() : dice.oneIn(2) ? evolution.any() : writes.any());
      }
      for (int step = 0; step < STEPS / 3; step++) {
        play(lake, dice.oneIn(4) ? writes.any() : upkeep.any());
        model.branches.forEach((name, head) -> checkRows(lake, name, head.rows(), model.columns));
        model.tags.forEach(
            (name, version) -> checkRows(lake, name, version.rows(), version.columns()));
      }
      model.branches.forEach(
          (name, head) -> check(lake, "BRANCH", name, head.rows(), model.columns, dice));
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(e + "\nafter:\n" + String.join(";\n", played), e);
    }
  }

  private static void checkRows(
      TestLake lake, String ref, List<Map<Integer, Object>> rows, List<Column> columns) {
    Scan whole =
        TestLake.WORKBENCH.planner().scan(lake.open("t").at(new At.Ref(ref)), "", Progress.none());
    assertThat(read(whole, columns))
        .as(ref)
        .containsExactlyInAnyOrderElementsOf(expected(rows.stream(), columns));
  }

  private void play(TestLake lake, String statement) {
    played.add(statement);
    lake.sql(statement);
  }

  private void check(
      TestLake lake,
      String kind,
      String ref,
      List<Map<Integer, Object>> rows,
      List<Column> columns,
      Dice dice) {
    Where where = Where.random(columns, dice);
    List<List<Object>> all = expected(rows.stream(), columns);
    List<List<Object>> some = expected(rows.stream().filter(where::holds), columns);
    String select =
        "SELECT %s FROM db.t %s %s"
            .formatted(
                columns.stream().map(Column::sql).collect(Collectors.joining(", ")), kind, ref);
    played.add(select + " WHERE " + where.sql());
    assertThat(plain(lake.sql(select + " WHERE " + where.sql())))
        .as("SQL")
        .containsExactlyInAnyOrderElementsOf(some);
    assertThat(plain(lake.sql(select + " QUALIFY count(*) OVER () > 0 AND (" + where.sql() + ")")))
        .as("SQL, unpruned")
        .containsExactlyInAnyOrderElementsOf(some);

    TableState state = lake.open("t").at(new At.Ref(ref));
    Scan whole = TestLake.WORKBENCH.planner().scan(state, "", Progress.none());
    Scan pruned = TestLake.WORKBENCH.planner().scan(state, where.sql(), Progress.none());
    assertThat(read(whole, columns))
        .as("reader, unfiltered")
        .containsExactlyInAnyOrderElementsOf(all);
    assertThat(read(pruned, columns)).as("reader").containsExactlyInAnyOrderElementsOf(some);
    assertThat(read(pruned.withFiles(whole.files()), columns))
        .as("reader, unpruned")
        .containsExactlyInAnyOrderElementsOf(some);
    played.remove(played.size() - 1);
  }

  private static List<List<Object>> expected(
      Stream<Map<Integer, Object>> rows, List<Column> columns) {
    return rows.map(row -> columns.stream().map(column -> column.in(row)).toList()).toList();
  }

  private static List<List<Object>> read(Scan scan, List<Column> columns) {
    try (Rows rows = TestLake.WORKBENCH.reader().read(scan, Progress.none())) {
      List<String> names = rows.columns().stream().map(Rows.Column::name).toList();
      return plain(
          rows.take(Integer.MAX_VALUE).stream()
              .map(
                  row ->
                      columns.stream()
                          .map(
                              column -> {
                                Object value =
                                    row.get(names.indexOf(column.nested() ? "s" : column.name()));
                                return value instanceof Map<?, ?> struct
                                    ? (Object) struct.get(column.name())
                                    : value;
                              })
                          .toList())
              .toList());
    }
  }

  private static List<List<Object>> plain(List<List<Object>> rows) {
    return rows.stream().map(row -> row.stream().map(Kind::plain).toList()).toList();
  }
}
