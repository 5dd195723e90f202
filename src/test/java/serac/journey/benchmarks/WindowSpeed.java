package serac.journey.benchmarks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.apache.iceberg.catalog.TableIdentifier;
import serac.app.model.Connections;
import serac.core.testing.TestLake;
import serac.journey.window.Toolkit;
import serac.journey.window.Window;

/** The window on very wide tables, long histories and large catalogs, each beside a small one. */
final class WindowSpeed {
  private static final TableIdentifier TABLE = TableIdentifier.of("db", "t");
  private static final int WARM_UPS = 8;
  private static final int ROUNDS = 15;

  /** A collection takes as long as a round, so the median of a few is a matter of chance. */
  private static final int HISTORY_ROUNDS = 45;

  private final Window window;
  private final Connections connections;

  private WindowSpeed(Window window) {
    this.window = window;
    this.connections = Toolkit.call(() -> new Connections(window.services()));
  }

  static void run(Path folder) throws Exception {
    Launch.run(folder);
    try (Window window = new Window(Files.createTempDirectory(folder, "home"))) {
      WindowSpeed speed = new WindowSpeed(window);
      speed.wide(BigTables.wide(folder, 2_000), BigTables.wide(folder, 20));
      speed.history(BigTables.history(folder, 10_000), BigTables.history(folder, 100));
      speed.heap(BigTables.wide(folder, 20));
    }
    catalog(folder);
  }

  private void wide(Path wide, Path narrow) throws Exception {
    double[][][] times = new double[3][2][ROUNDS];
    for (int round = -WARM_UPS; round < ROUNDS; round++) {
      for (int side = 0; side < 2; side++) {
        Path catalog = side == 0 ? wide : narrow;
        int slot = Math.max(0, round);
        times[0][side][slot] = Figures.seconds(unused -> open(catalog, "data"), round);
        window.click("Rows");
        times[1][side][slot] = Figures.seconds(unused -> pageDown(10), round) / 10;
        window.press(KeyCode.CONTROL, KeyCode.K).type("Go to table or action", "Edit schema");
        times[2][side][slot] = Figures.seconds(unused -> window.press(KeyCode.ENTER), round);
        window.press(KeyCode.ESCAPE).press(KeyCode.CONTROL, KeyCode.W);
      }
    }
    List<String> works = List.of("show Data", "scroll a page", "open the schema dialog");
    for (int i = 0; i < works.size(); i++) {
      Figures.within(
          "2,000 columns: " + works.get(i),
          Figures.median(times[i][0]),
          "20 columns",
          Figures.median(times[i][1]),
          2);
    }
  }

  private void history(Path large, Path small) throws Exception {
    double[][] drawn = new double[2][HISTORY_ROUNDS];
    double[][] scrolled = new double[2][HISTORY_ROUNDS];
    for (int round = -WARM_UPS; round < HISTORY_ROUNDS; round++) {
      int slot = Math.max(0, round);
      for (int side = 1; side >= 0; side--) {
        Path catalog = side == 0 ? large : small;
        drawn[side][slot] = Figures.seconds(unused -> open(catalog, "history"), round);
        window.click("Snapshots").press(KeyCode.HOME);
        scrolled[side][slot] = Figures.seconds(unused -> pageDown(4), round) / 4;
        window.press(KeyCode.CONTROL, KeyCode.W);
      }
    }
    Figures.within(
        "10,000 snapshots on 50 branches: load and draw",
        Figures.median(drawn[0]),
        "100 snapshots",
        Figures.median(drawn[1]),
        1.3);
    Figures.within(
        "The same: scroll a page",
        Figures.median(scrolled[0]),
        "100 snapshots",
        Figures.median(scrolled[1]),
        1.2);
  }

  private void heap(Path catalog) {
    long before = 0;
    for (int round = -20; round < 200; round++) {
      before = round == 0 ? heapInUse() : before;
      open(
          catalog,
          List.of("overview", "data", "schema", "layout", "history", "files", "scan")
              .get(Math.floorMod(round, 7)));
      window.press(KeyCode.CONTROL, KeyCode.W);
    }
    Figures.memory(
        "Heap growth after opening and closing 200 tables",
        Math.max(0, heapInUse() - before),
        8 << 20);
  }

  private static void catalog(Path folder) throws Exception {
    double[][] times = new double[2][];
    for (int side = 0; side < 2; side++) {
      try (Window window = new Window(Files.createTempDirectory(folder, "home"))) {
        window.open(BigTables.catalog(folder, side == 0 ? 10_000 : 100));
        times[side] =
            Figures.medians(
                WARM_UPS,
                ROUNDS,
                round ->
                    window.type("Filter tables", "table_" + round % 2).type("Filter tables", ""),
                round ->
                    window
                        .press(KeyCode.CONTROL, KeyCode.K)
                        .type("Go to table or action", "tab")
                        .press(KeyCode.ESCAPE));
      }
    }
    Figures.within(
        "10,000 tables: filter the tree and clear it", times[0][0], "100 tables", times[1][0], 1.5);
    Figures.within("The same: Ctrl+K and a search", times[0][1], "100 tables", times[1][1], 1.5);
  }

  private void open(Path catalog, String page) {
    window.run(
        () ->
            window
                .services()
                .navigator()
                .openTable(
                    connections.add(TestLake.WORKBENCH.resolve(catalog.toString(), Map.of())),
                    TABLE)
                .page()
                .set(page));
  }

  private void pageDown(int pages) {
    IntStream.range(0, pages).forEach(page -> window.press(KeyCode.PAGE_DOWN));
  }

  /**
   * The least of many readings. An allocation that cannot succeed makes the JVM drop JavaFX's
   * softly held textures, whose pixels are let go only at the next paint; and the serial collector
   * leaves dead space in all but every fourth full collection.
   */
  private long heapInUse() {
    long least = Long.MAX_VALUE;
    for (int paint = 0; paint < 4; paint++) {
      assertThatThrownBy(() -> LongBuffer.allocate(Integer.MAX_VALUE - 8))
          .isInstanceOf(OutOfMemoryError.class);
      window.press(KeyCode.TAB);
      Toolkit.awaitFrames(4);
      for (int collection = 0; collection < 4; collection++) {
        System.gc();
        least = Math.min(least, survivors());
      }
    }
    return least;
  }

  /** Unlike the heap's current use, this leaves out the buffers that threads have claimed since. */
  private static long survivors() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
