package serac.core.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import serac.core.SeracException;
import serac.core.settings.ConnectionSpec;
import serac.core.storage.LocalStorage;
import serac.core.storage.Locations;

/** Works out what kind of thing a place is, and opens it. */
public final class Places {
  private static final Pattern SQLITE_FILE = Pattern.compile("(?i).*\\.(db|sqlite3?)");

  private Places() {}

  /** A connection to the place, named after its last part, with a local path made absolute. */
  public static ConnectionSpec specFor(String place, Map<String, String> properties) {
    String absolute = Locations.isLocal(place) ? Locations.of(Locations.toPath(place)) : place;
    String name = Locations.fileName(absolute);
    return new ConnectionSpec(name.isEmpty() ? absolute : name, absolute, properties);
  }

  static Backend open(ConnectionSpec spec) {
    String place = spec.place();
    if (!Locations.isLocal(place)) {
      throw new SeracException(
          "Cannot open %s: %s places are not supported yet."
              .formatted(place, Locations.scheme(place)));
    }
    Path path = Locations.toPath(place).toAbsolutePath().normalize();
    if (Files.isDirectory(path)) {
      return FolderBackend.open(Locations.of(path), new LocalStorage());
    }
    if (!Files.exists(path)) {
      throw new SeracException(path + " does not exist.");
    }
    if (SQLITE_FILE.matcher(place).matches()) {
      return SqliteBackend.open(path, spec.properties());
    }
    if (place.endsWith(".json") || place.endsWith(".json.gz")) {
      return new MetadataFileBackend(Locations.of(path), new LocalStorage());
    }
    throw new SeracException(
        path
            + " is not an Iceberg table. Open a table's folder, a *.metadata.json file, a warehouse folder or a SQLite catalog (*.db).");
  }

  static void createIfMissing(ConnectionSpec spec) {
    if (Locations.isLocal(spec.place()) && SQLITE_FILE.matcher(spec.place()).matches()) {
      SqliteBackend.createIfMissing(Locations.toPath(spec.place()).toAbsolutePath().normalize());
    }
  }
}
