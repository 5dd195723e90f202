package serac.journey.window;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import serac.app.model.Connections;
import serac.app.model.TableModel;
import serac.app.ui.DisplayText;
import serac.app.ui.control.LiveText;
import serac.core.table.history.MergeRecord;

class HistoryJourneyTest extends Journey {
  @BeforeEach
  void createTable() {
    lake.sql(
        """
        CREATE TABLE db.stock AS FROM (VALUES (1, 'tent', 10), (2, 'rope', 20), (3, 'axe', 30)) AS t(id, name, n);
        ALTER TABLE db.stock CREATE BRANCH audit;
        UPDATE db.stock SET n = 0 WHERE id < 3
        """);
  }

  @Test
  void aDivergedBranchIsComparedFromTheForkAndMergedConflictByConflict() {
    lake.sql("UPDATE db.stock BRANCH audit SET n = n + 1");
    assertThat(openUnlocked("db.stock").click("History").texts()).contains("↑1 ↓1");

    window.goTo("compare branches").click("Compare");
    assertThat(window.texts()).contains("Changed rows: audit since it diverged from main");
    assertThat(window.column("n")).containsExactly("10 → 11", "20 → 21", "30 → 31");
    assertThat(window.click("Swap").column("n")).containsExactly("10 → 0", "20 → 0");

    window
        .click("Done")
        .click("3 updated")
        .click("More")
        .click("Merge into…")
        .type("Match rows by", "id")
        .click("Review");
    assertThat(window.texts()).contains("id = 1", "id = 2", "10", "11", "0");
    assertThat(window.click("Take audit").isEnabled("Review")).isFalse();
    window.click("Keep main").click("Review").type("Commit message", "Publish").commit();

    assertThat(stock()).containsExactly(row(1, 11), row(2, 0), row(3, 31));
    assertThat(MergeRecord.of(lake.library("stock").currentSnapshot())).isPresent();
    assertThat(window.texts()).contains("Publish", "↓2");
  }

  @Test
  void anyPageCanBeChosenWhileTheTableIsStillLoading() {
    Connections connections = Toolkit.call(() -> new Connections(window.services()));
    window.run(
        () -> {
          TableModel loading =
              window
                  .services()
                  .navigator()
                  .openTable(
                      connections.add(lake.connection().spec()), TableIdentifier.of("db", "stock"));
          Stream.of("overview", "data", "schema", "layout", "files", "scan", "tune", "history")
              .forEach(loading.page()::set);
        });

    assertThat(window.texts()).contains("2 snapshots", "New branch…");
    assertThat(window.click("Schema").texts()).contains("Schema 0");
  }

  @Test
  void aBadCommitIsFoundAndRevertedAndLaterOnesStay() {
    lake.sql("UPDATE db.stock SET n = 5, name = 'cord' WHERE id = 2");
    openUnlocked("db.stock").click("History").type("Search the history", "updated 2 rows");
    window.click("2 updated").click("More").click("Revert this commit…");

    window.type("Match rows by", "id").click("Use this key").click("Keep main for all");
    window.reviewAndCommit();

    assertThat(stock()).containsExactly(row(1, 10), row(2, 5), row(3, 30));
  }

  @Test
  void aRowComesBackFromAComparison() {
    openUnlocked("db.stock").click("History").click("Compare").click("Changed rows…");
    window.rightClick("rope").click("Restore the selected rows…").reviewAndCommit();
    assertThat(stock()).containsExactly(row(1, 0), row(2, 20), row(3, 30));
  }

  @Test
  void aRowTellsWhichCommitChangedEachCell() {
    open("db.stock").goTo("row history").type("Rows where", "id = 2");

    assertThat(window.column("n")).containsExactly(20, "20 → 0");
    assertThat(window.column("Description")).containsExactly("Added 3 rows", "Updated 2 rows");
  }

  @Test
  void aMergeTypedInTheConsoleLeadsToItsConflictsAndTheScriptGoesOn() {
    lake.sql("UPDATE db.stock BRANCH audit SET n = n + 1");
    openUnlocked("db.stock")
        .goTo("New SQL console")
        .sql("USE db; CALL system.merge_branch('stock', 'audit'); SELECT n FROM stock ORDER BY id");
    window.click("Take audit").click("Keep main").reviewAndCommit();
    assertThat(window.column("n")).containsExactly(11, 0, 31);
  }

  @Test
  void anUpdateOfAnotherBranchIsPickedRowByRow() {
    lake.sql(
        "DELETE FROM db.stock BRANCH audit WHERE id = 1; UPDATE db.stock BRANCH audit SET n = 31 WHERE id = 3");
    openUnlocked("db.stock")
        .click("History")
        .click("1 updated")
        .click("More")
        .click("Cherry-pick onto main…")
        .commit();
    assertThat(stock()).containsExactly(row(1, 0), row(2, 0), row(3, 31));
    assertThat(window.text()).contains("Cherry-picked: ");
  }

  @Test
  void theTimelineIsReadFurtherBackAndNarrowedToTwoTimes() {
    // A table this wide has only its last two metadata files read at first.
    TableOperations table = ((HasTableOperations) lake.library("stock")).operations();
    table.commit(
        table.current(),
        TableMetadata.buildFrom(table.current())
            .addSchema(
                new Schema(Types.NestedField.optional(1_000_000, "last", Types.LongType.get())))
            .build());
    assertThat(open("db.stock").click("History").text()).doesNotContain("Create the branch");
    assertThat(window.click("Read further back").text())
        .contains("Create the branch")
        .doesNotContain("Read further back");

    Instant update =
        Instant.ofEpochMilli(lake.library("stock").currentSnapshot().timestampMillis());
    window
        .choose("Time", "Between…")
        .type("From", update.toString())
        .type("Until", update.plusMillis(1).toString());
    assertThat(window.texts())
        .contains("1 of 4 match", "Updated 2 rows")
        .doesNotContain("Added 3 rows");
    assertThat(window.type("From", "last night").text()).contains("last night", "4 of 4 match");
  }

  @Test
  void anAgeFollowsTheClock() {
    AtomicLong committed = new AtomicLong(System.currentTimeMillis());
    Label age =
        Toolkit.call(() -> LiveText.follow(new Label(), () -> DisplayText.ago(committed.get())));
    committed.addAndGet(-Duration.ofHours(5).toMillis());
    window.run(LiveText::refresh);
    assertThat(Toolkit.call(age::getText)).isEqualTo("5 hours ago");
  }

  private List<List<Object>> stock() {
    return lake.sql("SELECT id, n FROM db.stock ORDER BY id");
  }
}
