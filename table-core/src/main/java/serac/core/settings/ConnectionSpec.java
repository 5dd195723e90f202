package serac.core.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * How to reach some tables.
 *
 * @param name what the user calls it
 * @param place a table folder, metadata file, warehouse folder, SQLite catalog or URL
 * @param properties catalog properties
 */
public record ConnectionSpec(String name, String place, Map<String, String> properties) {
  public ConnectionSpec {
    Objects.requireNonNull(name, "a connection has no name");
    Objects.requireNonNull(place, "a connection has no place");
    properties = Map.copyOf(properties);
  }

  /** These properties on top of the connection's own. */
  public ConnectionSpec withProperties(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(properties);
    all.putAll(more);
    return new ConnectionSpec(name, place, all);
  }
}
