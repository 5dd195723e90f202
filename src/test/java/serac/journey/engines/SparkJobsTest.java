package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import serac.core.CancelledException;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.change.Change;
import serac.core.change.PendingChange;
import serac.core.change.StaleReviewException;
import serac.core.settings.ConnectionSpec;
import serac.core.spark.DiscardStaged;
import serac.core.spark.PublishStaged;
import serac.core.spark.SparkServer;
import serac.core.statement.Statements;
import serac.core.stream.StreamState;
import serac.core.testing.TestLake;
import serac.journey.window.Window;

/**
 * Each job runs here on {@code db.…_here} and through a real Spark Connect server on {@code
 * db.…_there}.
 */
@NeedsEngines
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SparkJobsTest {
  private static TestLake local;
  private static TestLake remote;
  private static SparkConnect server;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    local = TestLake.sqlite(folder);
    server = new SparkConnect(folder.resolve("catalog.db"));
    remote = new TestLake(local.connection().spec().withProperties(server.properties()));
  }

  @AfterAll
  static void stop() {
    server.close();
    remote.close();
    local.close();
  }

  private static void onBoth(String table, String script) {
    local.sql(script.replace("$t", table + "_here") + ";" + script.replace("$t", table + "_there"));
  }

  private static Change stage(String statement) {
    try (PendingChange job = remote.review(statement)) {
      assertThat(job.review().title()).endsWith("on Spark");
      job.commit(Progress.none());
      return job.next().orElseThrow();
    }
  }

  private static void runAndCompare(String table, String statement, String branch) {
    local.sql(statement.replace("$t", table + "_here"));
    remote.sql(stage(statement.replace("$t", table + "_there")).toSql());
    assertThat(local.sql("FROM %s_there BRANCH %s".formatted(table, branch)))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            local.sql("FROM %s_here BRANCH %s".formatted(table, branch)));
    assertThat(local.sql("SELECT name FROM %s_there.refs".formatted(table)))
        .containsExactlyInAnyOrderElementsOf(
            local.sql("SELECT name FROM %s_here.refs".formatted(table)));
  }

  private static void fill(String table) {
    onBoth(
        table,
        "CREATE TABLE $t (a int, b int) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');"
            + "INSERT INTO $t SELECT range, range % 7 FROM range(100);".repeat(3)
            + "DELETE FROM $t WHERE b = 3");
  }

  @Test
  void compactionAndZOrder() {
    fill("db.c");
    onBoth("db.c", "ALTER TABLE $t CREATE BRANCH side");
    runAndCompare(
        "db.c",
        "CALL system.rewrite_data_files(table => '$t', options => map('rewrite-all', 'true'))",
        "main");
    runAndCompare(
        "db.c",
        "CALL system.rewrite_data_files(table => '$t', branch => 'side', strategy => 'sort', sort_order => 'zorder(a, b)', options => map('rewrite-all', 'true'))",
        "side");
    assertThat(
            local.sql(
                "SELECT count(*) FROM db.c_there.data_files UNION ALL SELECT count(*) FROM db.c_there.data_files BRANCH side"))
        .containsExactly(row(1L), row(1L));
  }

  @Test
  void aCompactionKeepsWhatWasAppendedMeanwhileButNotDeletedRows() {
    fill("db.m");
    String compact =
        "CALL system.rewrite_data_files(table => 'db.m_there', options => map('rewrite-all', 'true'))";
    Change publish = stage(compact);
    onBoth("db.m", "INSERT INTO $t VALUES (-1, -1)");
    remote.sql(publish.toSql());
    assertThat(local.sql("SELECT count(*) FROM db.m_there.data_files")).containsExactly(row(2L));

    Change overtaken = stage(compact);
    onBoth("db.m", "DELETE FROM $t WHERE a = 5");
    assertThatThrownBy(() -> remote.sql(overtaken.toSql()))
        .isInstanceOf(StaleReviewException.class);
    assertThat(local.sql("FROM db.m_there"))
        .containsExactlyInAnyOrderElementsOf(local.sql("FROM db.m_here"));
  }

  @Test
  void trial() {
    fill("db.z");
    String trial =
        "CALL system.run_trial(table => 'db.z_%s', name => 'z', proposal => 'zorder(a, b)')";
    local.sql(trial.formatted("here"));
    try (PendingChange job = remote.review(trial.formatted("there"))) {
      assertThat(job.review().title()).endsWith("on Spark");
      job.commit(Progress.none());
    }
    assertThat(local.open("z_there").metadata().refs()).containsOnlyKeys("main", "z");

    onBoth("db.z", "INSERT INTO $t VALUES (-1, -1); CALL system.promote_trial('$t', 'z')");

    assertThat(local.sql("FROM db.z_there"))
        .containsExactlyInAnyOrderElementsOf(local.sql("FROM db.z_here"));
  }

  @Test
  void merge() {
    onBoth(
        "db.g",
        "CREATE TABLE $t (id int, name string); INSERT INTO $t VALUES (1, 'ann'), (2, 'bo'), (3, 'cy')");
    local.sql(
        "CREATE TABLE db.news (id int, name string); INSERT INTO db.news VALUES (1, 'it''s \\ new'), (2, NULL), (4, 'di')");
    String merge =
        "MERGE INTO $t AS t USING db.news AS s ON t.id = s.id WHEN MATCHED AND s.name IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *";
    PublishStaged overtaken = (PublishStaged) stage(merge.replace("$t", "db.g_there"));
    assertThat(local.sql("SELECT name FROM db.g_there ORDER BY id"))
        .containsExactly(row("ann"), row("bo"), row("cy"));
    onBoth("db.g", "INSERT INTO $t VALUES (4, 'old')");
    assertThatThrownBy(() -> remote.sql(overtaken.toSql()))
        .hasMessageContaining("main has had other commits");
    remote.sql(new DiscardStaged(overtaken.table(), overtaken.branch()).toSql());

    runAndCompare("db.g", merge, "main");
  }

  @Test
  void changesAndTheirView() {
    String apply = "CALL system.apply_changes('$t', 'changes', 'optimized', 'id', 'tx', 'op')";
    onBoth(
        "db.u",
        """
        CREATE TABLE $t (id int NOT NULL, "full name" string, tx bigint, op string);
        INSERT INTO $t VALUES (1, 'ann', 99, NULL), (2, 'bo', NULL, NULL), (5, 'ed', NULL, NULL);
        ALTER TABLE $t CREATE BRANCH changes;
        INSERT INTO $t BRANCH changes VALUES (1, 'anna', 5, 'U'), (2, NULL, 7, 'Delete'), (3, 'cy', 5, 'c'), (6, 'flo', 1, 'r')""");
    runAndCompare("db.u", apply, "optimized");
    onBoth(
        "db.u",
        "INSERT INTO $t BRANCH changes VALUES (1, 'tie', 5, 'u'), (2, 'late', 6, 'u'), (3, NULL, 8, 'd'), (4, 'di', 9, 'insert')");
    runAndCompare("db.u", apply, "optimized");

    assertThat(
            new StreamState(local.open("u_there"), StreamState.specs(local.open("u_there")).get(0))
                .lag()
                .isUpToDate())
        .isTrue();

    assertThat(Spark.open(local).sql("SELECT * FROM db.u_there_latest"))
        .containsExactlyInAnyOrderElementsOf(
            EngineRows.of(local.sql("FROM db.u_here BRANCH optimized")));

    onBoth("db.u", "INSERT INTO $t BRANCH changes VALUES (7, 'gus', 9, 'upsert')");
    assertThatThrownBy(() -> stage(apply.replace("$t", "db.u_there")))
        .hasMessageContaining("key 7 has the operation upsert");
    assertThat(local.open("u_there").metadata().refs())
        .containsOnlyKeys("main", "changes", "optimized");
  }

  @Test
  void stitching() {
    String stitch = "CALL system.stitch_streams('$t', 'partial', 'main', 'id', 'seq')";
    onBoth(
        "db.w",
        """
        CREATE TABLE $t (id int, seq int, a string, m map<string, int>) PARTITIONED BY (bucket(2, id));
        ALTER TABLE $t CREATE BRANCH partial;
        INSERT INTO $t BRANCH partial VALUES (1, 2, 'new', NULL), (1, 1, 'old', MAP {'k': 1}), (NULL, 1, 'none', NULL)""");
    runAndCompare("db.w", stitch, "main");
    onBoth(
        "db.w",
        "INSERT INTO $t BRANCH partial VALUES (1, 2, NULL, MAP {'k': 2}), (2, NULL, 'x', NULL), (NULL, 3, NULL, MAP {'n': 0})");
    runAndCompare("db.w", stitch, "main");
  }

  @Test
  void analysis() {
    fill("db.a");
    local.sql("ANALYZE TABLE db.a_here");
    remote.sql("ANALYZE TABLE db.a_there");

    assertThat(local.open("a_there").metadata().properties().keySet())
        .noneMatch(key -> key.startsWith("serac."));
    assertThat(local.sql("SHOW STATS FOR db.a_there"))
        .extracting(column -> column.get(2))
        .containsExactly(86L, 6L);
    assertThat(local.sql("SHOW STATS FOR db.a_here"))
        .extracting(column -> column.get(2))
        .containsExactly(86L, 6L);
  }

  /** Starts a job that would take hours, and acts once Spark reports its tasks. */
  private static Throwable interrupt(String table, Consumer<Progress> action) {
    local.sql(
        "CREATE TABLE db.%1$s (a bigint); INSERT INTO db.%1$s FROM range(1000000)"
            .formatted(table));
    AtomicReference<Progress> progress = new AtomicReference<>();
    progress.set(
        new Progress(
            (stage, done, total) -> {
              if (total > 0) {
                action.accept(progress.get());
              }
            }));
    try (PendingChange job =
        remote.review(
            "MERGE INTO db.%1$s AS t USING db.%1$s AS s ON t.a + s.a < 0 WHEN NOT MATCHED THEN INSERT *"
                .formatted(table))) {
      Throwable failure = catchThrowable(() -> job.commit(progress.get()));
      assertThat(local.open(table).metadata().refs()).containsOnlyKeys("main");
      return failure;
    }
  }

  @Test
  @Order(Integer.MAX_VALUE - 1)
  void aJobReportsItsTasksAndStopsWhenCancelled() {
    assertThat(interrupt("cancelled", Progress::cancel)).isInstanceOf(CancelledException.class);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aServerThatDiesDuringAJobIsReported() {
    assertThat(interrupt("orphaned", progress -> server.close()))
        .hasMessageContaining("cannot be reached");
  }

  @Test
  void theWindowReviewsTheJobAndThenItsResult(@TempDir Path home) {
    fill("db.v");
    try (Window window = new Window(home)) {
      window
          .goTo("Add a connection…")
          .type("Place", local.connection().spec().place())
          .click("Spark")
          .type("Spark Connect server", server.properties().get(SparkServer.REMOTE))
          .type("Catalog on the server", "default")
          .type("Spark token", SparkConnect.TOKEN);
      assertThat(window.click("Test").text()).contains("The Spark server answers");
      window.click("Add").goTo("db.v_there").click("Locked").goTo("Compact…").click("Review");
      assertThat(window.click("Commit").text()).contains("Publish what Spark wrote");
      assertThat(local.sql("SELECT count(*) FROM db.v_there.data_files")).containsExactly(row(3L));
      window.commit();
    }
    assertThat(local.sql("SELECT count(*) FROM db.v_there.data_files")).containsExactly(row(1L));
  }

  @Test
  void aLockAWrongTokenAndAWrongCatalogChangeNothing() {
    fill("db.l");
    Change analyse = Statements.parseChange("ANALYZE TABLE db.l_there");
    ConnectionSpec spec = remote.connection().spec();
    try (Connection locked = Connection.open(spec);
        PendingChange job = TestLake.WORKBENCH.review(analyse, locked, Progress.none())) {
      assertThatThrownBy(() -> job.commit(Progress.none())).hasMessageContaining("read-only");
    }
    try (TestLake stranger =
        new TestLake(spec.withProperties(Map.of(SparkServer.TOKEN, "another-token")))) {
      assertThatThrownBy(() -> stranger.sql(analyse.toSql()))
          .hasMessageContaining("refused the login");
    }
    try (TestLake astray =
        new TestLake(spec.withProperties(Map.of(SparkServer.CATALOG, "elsewhere")))) {
      assertThatThrownBy(() -> astray.sql(analyse.toSql())).hasMessageContaining("elsewhere");
    }
    assertThat(local.open("l_there").metadata().statisticsFiles()).isEmpty();
  }
}
