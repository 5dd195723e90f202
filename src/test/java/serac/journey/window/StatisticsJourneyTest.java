package serac.journey.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DriverManager;
import java.sql.SQLException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatisticsJourneyTest extends Journey {
  /** Three files whose ids all span 0 to 299. */
  @BeforeEach
  void fill() {
    lake.sql(
        "CREATE TABLE db.t (id int, part int, note string) PARTITIONED BY (part); INSERT INTO db.t SELECT i, i % 3, NULL FROM range(300) r(i)");
  }

  @Test
  void anAnalysisIsShownEstimatesRowsAndGoesStale() {
    openUnlocked("db.t").click("Statistics");
    assertThat(window.texts()).contains("No statistics yet");
    window.click("Analyse…").reviewAndCommit();
    assertThat(lake.library("t").statisticsFiles())
        .singleElement()
        .satisfies(file -> assertThat(file.blobMetadata()).hasSize(3));
    assertThat(window.click("note").texts())
        .contains("Up to date", "300", "100.0%", "part=2", "NULL in note");
    assertThat(window.click("Puffin files").texts())
        .contains("apache-datasketches-theta-v1", "Distinct values", "exact");

    lake.sql("INSERT INTO db.t VALUES (7, 1, 'late')");
    window.press(KeyCode.F5).click("Scan").type("Condition", "part = 1");
    assertThat(window.texts())
        .contains("Estimated from stale statistics: 100 rows", "Counted: 101 rows");
    assertThat(window.click("Statistics").click("Columns").texts())
        .contains("Stale: 1 commit since");
    window.click("Drop statistics…").commit();
    assertThat(lake.library("t").statisticsFiles()).isEmpty();
  }

  @Test
  void anIndexSkipsFilesAndIsRefreshedAndDropped() {
    openUnlocked("db.t").goTo("New index…").type("Name", "by_id").click("Review");
    assertThat(window.text()).contains("Choose at least one");
    window.click("id").type("Share of false positives", "2").click("Review");
    assertThat(window.text()).contains("The option fpp cannot be 2");
    window
        .type("Share of false positives", "0.001")
        .reviewAndCommit()
        .click("Scan")
        .type("Condition", "id = 100");
    assertThat(window.text()).contains("Reads 1 of 3 files", "After indexes", "Counted: 1 row");

    lake.sql("INSERT INTO db.t VALUES (7, 1, 'late')");
    assertThat(window.press(KeyCode.F5).click("Statistics").click("Indexes").texts())
        .contains("Covers 3 of 4 files");
    assertThat(window.click("Refresh by_id").commit().texts()).contains("Covers 4 of 4 files");
    window.click("Drop by_id").commit();
    assertThat(lake.library("t").properties()).doesNotContainKey("serac.index.by_id");
  }

  @Test
  void aBuildGoesOnInTheBackground() throws SQLException {
    openUnlocked("db.t").goTo("Analyse…").click("Review");
    // The commit has to wait for the catalog's write lock.
    try (java.sql.Connection rival =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("lake/catalog.db"));
        java.sql.Statement lock = rival.createStatement()) {
      lock.execute("BEGIN IMMEDIATE");
      window.fire("Commit", "Continue in the background");
      assertThat(window.texts()).contains("Overview").doesNotContain("Commit", "Review");
      assertThat(lake.library("t").statisticsFiles()).isEmpty();
    }
    assertThat(window.settle().text()).contains("Committed: Analyse db.t");
    assertThat(lake.library("t").statisticsFiles()).hasSize(1);
  }
}
