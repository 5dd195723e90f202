package serac.journey.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.change.Change;
import serac.core.change.PendingChange;
import serac.core.scan.ScanPlan;
import serac.core.settings.Home;
import serac.core.statement.Statements;
import serac.core.table.OpenTable;
import serac.core.table.TableState;
import serac.core.testing.TestLake;
import serac.core.text.Rows;
import serac.core.workbench.Workbench;

class LibraryExampleTest {
  @Test
  void theExampleRuns(@TempDir Path folder) {
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql("CREATE TABLE db.orders AS SELECT 7 AS id, 'DE' AS country");
      assertThat(example(folder.resolve("catalog.db").toString()))
          .containsExactly(List.of(7, "DE"));
      assertThat(lake.library("orders").schema().findField("country_code")).isNotNull();
    }
  }

  @Test
  void theManualShowsTheExampleAsItIsHere() throws IOException {
    assertThat(
            Files.readString(
                Manual.file("src/test/java/serac/journey/docs/LibraryExampleTest.java")))
        .containsIgnoringWhitespaces(Manual.blocks("docs/library.md", "java").get(0));
  }

  private static List<List<Object>> example(String place) {
    Workbench serac = new Workbench(Home.fromEnvironment());
    try (Connection lake = Connection.open(serac.resolve(place, Map.of()))) {
      Change rename =
          Statements.parseChange("ALTER TABLE db.orders RENAME COLUMN country TO country_code");
      try (PendingChange pending = serac.review(rename, lake, Progress.none())) {
        pending.review().consequences().forEach(System.out::println);
        lake.setUnlocked(true);
        pending.commit(Progress.none());
      }
      TableState orders = OpenTable.find(lake, List.of("db", "orders")).current();
      ScanPlan plan = serac.planner().plan(orders, "country_code = 'DE'", Progress.none());
      try (Rows rows = serac.reader().read(plan.scan(), Progress.none())) {
        return rows.take(10);
      }
    }
  }
}
