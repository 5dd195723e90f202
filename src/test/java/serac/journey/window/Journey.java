package serac.journey.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import serac.core.testing.TestLake;

/** A test with a window of its own, and an empty lake that it can fill with Iceberg's library. */
public abstract class Journey {
  @TempDir protected Path folder;
  protected TestLake lake;
  protected Window window;

  @BeforeEach
  final void openWindow() throws IOException {
    lake = TestLake.sqlite(Files.createDirectory(folder.resolve("lake")));
    window = new Window(folder.resolve("home"));
  }

  @AfterEach
  final void closeWindow() {
    lake.close();
    window.close();
  }

  /** Connects to the lake, which starts locked, and opens one of its tables. */
  protected Window open(String table) {
    return window.open(folder.resolve("lake/catalog.db")).goTo(table);
  }

  protected Window openUnlocked(String table) {
    return open(table).click("Locked");
  }
}
