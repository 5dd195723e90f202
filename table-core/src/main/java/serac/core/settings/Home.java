package serac.core.settings;

import dev.dirs.ProjectDirectories;
import java.nio.file.Path;

/** Serac's own folders. None is created until something is stored in it. */
public record Home(Path config, Path data, Path cache) {
  /** All under {@code $SERAC_HOME} when it is set, and otherwise the platform's usual folders. */
  public static Home fromEnvironment() {
    String home = System.getenv("SERAC_HOME");
    if (home != null && !home.isBlank()) {
      return under(Path.of(home));
    }
    ProjectDirectories usual = ProjectDirectories.from("", "", "Serac");
    return new Home(Path.of(usual.configDir), Path.of(usual.dataLocalDir), Path.of(usual.cacheDir));
  }

  public static Home under(Path folder) {
    Path root = folder.toAbsolutePath();
    return new Home(root, root, root.resolve("cache"));
  }

  public Path settingsFile() {
    return config.resolve("settings.json");
  }

  /** The catalog file of the built-in lake. */
  public Path lake() {
    return data.resolve("lake").resolve("catalog.db");
  }

  public Path logs() {
    return data.resolve("logs");
  }

  /** Space for spilled queries and staged rows. Nothing here outlives the work that made it. */
  public Path scratch() {
    return cache.resolve("scratch");
  }
}
