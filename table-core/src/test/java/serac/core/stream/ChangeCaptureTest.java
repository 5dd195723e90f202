package serac.core.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.change.PendingChange;
import serac.core.change.StaleReviewException;
import serac.core.statement.Statements;
import serac.core.testing.TestLake;

class ChangeCaptureTest {
  private static final String ARGUMENTS =
      "(table => 'db.t', source => 'changes', target => 'optimized', key => 'id', order_by => 'tx', operation => 'op')";
  private static final String APPLY = "CALL system.apply_changes" + ARGUMENTS;
  private static final String SET_UP = "CALL system.set_up_changes" + ARGUMENTS;
  private TestLake lake;

  @BeforeEach
  void createTable(@TempDir Path folder) {
    lake = TestLake.sqlite(folder);
    lake.sql(
        "CREATE TABLE db.t (id int NOT NULL, name string); INSERT INTO db.t VALUES (1, 'ann'), (2, 'bo')");
  }

  @AfterEach
  void close() {
    lake.close();
  }

  private void events(String values) {
    lake.sql("INSERT INTO db.t BRANCH changes VALUES " + values);
  }

  private List<List<Object>> target() {
    return lake.sql("SELECT id, name FROM db.t BRANCH optimized ORDER BY id");
  }

  private StreamLag lag() {
    return new StreamState(lake.open("t"), StreamState.specs(lake.open("t")).get(0)).lag();
  }

  @ParameterizedTest
  @ValueSource(strings = {"apply_changes(%s, 'op')", "stitch_streams(%s)"})
  void aZeroThatChangesOnlyItsSignArrives(String procedure) {
    String run = "CALL system." + procedure.formatted("'db.z', 'events', 'merged', 'id', 'tx'");
    lake.sql(
        """
        CREATE TABLE db.z (id int, x double, s struct<y: double>, m map<string, double>, tx long, op string);
        INSERT INTO db.z (id) VALUES (0);
        ALTER TABLE db.z CREATE BRANCH events""");
    for (double zero : List.of(0.0, -0.0, 0.0)) {
      lake.sql(
          "INSERT INTO db.z BRANCH events SELECT 1, z, {y: z}, MAP {'k': z}, 1, 'u' FROM (SELECT '%s'::DOUBLE AS z)"
              .formatted(zero));
      lake.sql(run);

      assertThat(lake.sql("SELECT x, s.y, m['k'] FROM db.z BRANCH merged WHERE id = 1"))
          .containsExactly(row(zero, zero, zero));
    }
  }

  @Test
  void setUpSaysThatMainGetsTheEventColumns() {
    try (PendingChange setUp = lake.review(SET_UP)) {
      assertThat(setUp.review().warnings())
          .anyMatch(warning -> warning.contains("main and every other branch get tx and op too"));
      assertThat(Statements.parseChange(setUp.change().toSql())).isEqualTo(setUp.change());
      setUp.commit(Progress.none());
    }
    assertThat(lake.sql("FROM db.t_latest ORDER BY id"))
        .containsExactly(row(1, "ann", null, null), row(2, "bo", null, null));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 500})
  void aRunReadsOnlyTheSourceFilesThatCanHoldItsKeys(int keys) {
    lake.sql(SET_UP);
    events("(5000, 'between', 1, 'c')");
    String between =
        (String)
            lake.sql("SELECT _file FROM table_rows('db.t', 'changes') WHERE id = 5000")
                .get(0)
                .get(0);
    events("(10, 'newer', 9, 'c')");
    lake.sql(APPLY);
    lake.library("t").io().deleteFile(between);
    lake.sql(
        "INSERT INTO db.t BRANCH changes SELECT 10 + range, 'late', 5, 'u' FROM range(%s)"
            .formatted(keys));
    if (keys < 10) {
      events("(9000, 'far', 5, 'c')");
    }

    lake.sql(APPLY);

    assertThat(target()).contains(row(10, "newer"), row(11, "late"), row(5000, "between"));
  }

  @Test
  void aLateUpdateAfterADeleteChangesNothingButTheLag() {
    lake.sql(SET_UP);
    events("(1, NULL, 9, 'd'), (3, 'cy', 9, 'c')");
    lake.sql(APPLY);
    events("(1, 'late', 5, 'u')");
    assertThat(lag())
        .extracting(StreamLag::commits, StreamLag::events, StreamLag::recomputes)
        .containsExactly(1, 1L, false);

    lake.sql(APPLY);

    assertThat(target()).containsExactly(row(2, "bo"), row(3, "cy"));
    assertThat(lag().isUpToDate()).isTrue();
    try (PendingChange again = lake.review(APPLY)) {
      assertThat(again.commit(Progress.none())).isFalse();
    }
  }

  @Test
  void ofTwoRunsFromOneStartOnlyOneLands() {
    lake.sql(SET_UP);
    events("(3, 'cy', 1, 'insert')");
    try (PendingChange slow = lake.review(APPLY)) {
      lake.sql(APPLY);
      assertThatThrownBy(() -> slow.commit(Progress.none()))
          .isInstanceOf(StaleReviewException.class);
    }
    assertThat(target()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'upsert'", "NULL"})
  void anUnknownOperationStopsTheRunUntilItIsRemoved(String operation) {
    lake.sql(SET_UP);
    events("(3, 'cy', 1, 'c'), (4, 'di', 1, " + operation + ")");
    assertThatThrownBy(() -> lake.sql(APPLY))
        .hasMessageContaining("id = 4 has the operation " + operation);

    lake.sql("DELETE FROM db.t BRANCH changes WHERE id = 4;" + APPLY);

    assertThat(target()).containsExactly(row(1, "ann"), row(2, "bo"), row(3, "cy"));
  }

  @Test
  void whatWasWrittenToTheTargetOrTakenFromTheSourceIsPutRight() {
    lake.sql(SET_UP);
    events("(1, 'anna', 1, 'u')");
    lake.sql(
        APPLY
            + "; INSERT INTO db.t BRANCH optimized (id, name) VALUES (2, 'twin'), (7, 'stray');"
            + APPLY);
    assertThat(target()).containsExactly(row(1, "anna"), row(2, "bo"));

    lake.sql("DELETE FROM db.t BRANCH changes WHERE tx = 1;" + APPLY);
    assertThat(target()).containsExactly(row(1, "ann"), row(2, "bo"));
  }

  @Test
  void deletesStayDeletesOnceMainHasTakenOverTheEvents() {
    lake.sql(SET_UP);
    events("(1, NULL, 1, 'delete')");
    lake.sql("CALL system.fast_forward('db.t', 'main', 'changes');" + APPLY);
    assertThat(target()).containsExactly(row(2, "bo"));
  }

  @Test
  void theRowMayBeInAStructWithAKeyOfTwoFields() {
    String apply =
        "CALL system.apply_changes('db.n', 'changes', 'main', 'after.\"the, zone\", after.id', 'tx', 'op')";
    lake.sql(
        """
        CREATE TABLE db.n (op string, tx int, after struct<"the, zone": string, id: int, tags: map<string, int>>);
        ALTER TABLE db.n CREATE BRANCH changes;
        INSERT INTO db.n BRANCH changes VALUES ('c', 1, {'the, zone': 'x', id: 1, tags: MAP {'a': 1}}), ('c', 1, {'the, zone': 'y', id: 1, tags: NULL});
        %1$s;
        INSERT INTO db.n BRANCH changes VALUES ('u', 2, {'the, zone': 'x', id: 1, tags: MAP {'a': 2}}), ('d', 2, {'the, zone': 'y', id: 1, tags: NULL});
        %1$s"""
            .formatted(apply));
    assertThat(lake.sql("SELECT tx, after.tags['a'] FROM db.n")).containsExactly(row(2, 2));
    assertThat(lake.sql("FROM db.n_main_latest")).isEqualTo(lake.sql("FROM db.n"));
  }

  @Test
  void aViewOfSomebodyElseIsLeftAlone() {
    lake.sql("CREATE VIEW db.t_latest AS SELECT 42 AS answer;" + SET_UP);
    assertThat(lake.sql("FROM db.t_latest")).containsExactly(row(42));
  }

  @Test
  void aStreamThatDoesNotFitTheTableIsRefused() {
    lake.sql(SET_UP + "; ALTER TABLE db.t CREATE TAG v1");
    Map.of(
            "'changes', 'changes', 'id', 'tx', 'op'", "Choose two branches",
            "'changes', 'v1', 'id', 'tx', 'op'", "is a tag",
            "'missing', 'optimized', 'id', 'tx', 'op'", "no branch or tag",
            "'changes', 'optimized', 'nope', 'tx', 'op'", "no column nope",
            "'changes', 'optimized', 'name', 'tx', 'id'", "must hold text",
            "'changes', 'optimized', 'id', 'id', 'op'", "different columns")
        .forEach(
            (arguments, message) ->
                assertThatThrownBy(
                        () -> lake.sql("CALL system.apply_changes('db.t', " + arguments + ")"))
                    .hasMessageContaining(message));
  }

  @Test
  void compactingTheSourceWarnsAndTheTargetStillEqualsTheView() {
    lake.sql(
        "ALTER TABLE db.t ADD COLUMN tx bigint, ADD COLUMN op string; UPDATE db.t SET tx = 9, op = 'r';"
            + SET_UP);
    events("(1, 'anna', 1, 'u')");
    lake.sql(APPLY);
    try (PendingChange compact =
        lake.review(
            "CALL system.rewrite_data_files(table => 'db.t', branch => 'changes', options => map('rewrite-all', 'true'))")) {
      assertThat(compact.review().warnings())
          .anyMatch(warning -> warning.contains("events for optimized"));
      compact.commit(Progress.none());
    }
    assertThat(lake.sql(APPLY + "; SELECT id, name FROM db.t_latest ORDER BY id"))
        .isEqualTo(target());
  }

  @Test
  void aDamagedStreamStandsInTheWayOfNoOther() {
    lake.sql(SET_UP + "; ALTER TABLE db.t SET TBLPROPERTIES ('serac.stream.x' = 'junk')");
    assertThat(StreamState.specs(lake.open("t")))
        .extracting(StreamSpec::target)
        .containsExactly("optimized");
    assertThat(lake.sql("FROM table_changes('db.t', 'main', 'changes')")).isEmpty();
  }
}
