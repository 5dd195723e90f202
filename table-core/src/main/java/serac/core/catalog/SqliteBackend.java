package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.jdbc.JdbcCatalog;
import serac.core.SeracException;
import serac.core.storage.LocalStorage;
import serac.core.storage.Locations;
import serac.core.storage.ResolvingStorage;

/** A JDBC catalog in a SQLite file, as the built-in lake and PyIceberg's SQL catalog are. */
final class SqliteBackend {
  private SqliteBackend() {}

  static Backend open(Path file, Map<String, String> given) {
    Map<String, String> properties = defaults(file);
    properties.putAll(given);
    try {
      return new JdbcBackend(
          properties,
          new ResolvingStorage(properties),
          recorded -> findMetadata(recorded, folder(file)));
    } catch (RuntimeException e) {
      throw SeracException.wrap(tr("%s is not an Iceberg SQLite catalog", file), e);
    }
  }

  /**
   * Builds the catalog under another name first, so that a rival process never sees half of one.
   */
  static void createIfMissing(Path file) {
    if (Files.exists(file)) {
      return;
    }
    LocalStorage storage = new LocalStorage();
    storage.createFolder(Locations.of(folder(file)));
    Path draft = file.resolveSibling("." + UUID.randomUUID() + ".db");
    Map<String, String> properties = defaults(draft);
    properties.put("jdbc.schema-version", "V1");
    try {
      try (JdbcCatalog catalog = new JdbcCatalog(unused -> storage, null, true)) {
        catalog.initialize(JdbcBackend.DEFAULT_NAME, properties);
      }
      Files.createLink(file, draft);
    } catch (IOException | RuntimeException e) {
      if (!Files.exists(file)) {
        throw SeracException.wrap(tr("Cannot create %s", file), e);
      }
    } finally {
      storage.deleteFile(Locations.of(draft));
    }
  }

  private static Map<String, String> defaults(Path file) {
    String stem = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    Path warehouse =
        file.resolveSibling(stem.equals("catalog") ? "warehouse" : stem + "-warehouse");
    return new HashMap<>(
        Map.of(
            CatalogProperties.URI,
            "jdbc:sqlite:" + file.toUri(),
            CatalogProperties.WAREHOUSE_LOCATION,
            Locations.of(warehouse),
            "jdbc.busy_timeout",
            "60000"));
  }

  /** A lake that was copied whole still points at the original, but is read from the copy. */
  private static String findMetadata(String recorded, Path folder) {
    if (!Locations.isLocal(recorded) || Locations.toPath(recorded).startsWith(folder)) {
      return recorded;
    }
    return Locations.findInCopy(recorded, folder, 3).map(Locations::of).orElse(recorded);
  }

  private static Path folder(Path file) {
    return Objects.requireNonNull(file.getParent());
  }
}
