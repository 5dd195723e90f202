package serac.core.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import serac.core.Redaction;

/**
 * How to reach some tables. A login written into the place is moved to the properties, so the place
 * is safe to show.
 *
 * @param name what the user calls it
 * @param place a table folder, metadata file, warehouse folder, SQLite catalog or URL
 * @param properties catalog properties; a value may name where a secret is kept, as {@link Secrets}
 *     describes
 * @param production whether the user has marked it as one where mistakes are costly
 */
public record ConnectionSpec(
    String name, String place, Map<String, String> properties, boolean production) {
  public ConnectionSpec {
    Objects.requireNonNull(name, "a connection has no name");
    Objects.requireNonNull(place, "a connection has no place");
    Map<String, String> all = new HashMap<>(properties);
    place = UrlLogins.extract(place, all);
    properties = Map.copyOf(all);
  }

  public ConnectionSpec(String name, String place, Map<String, String> properties) {
    this(name, place, properties, false);
  }

  /** These properties on top of the connection's own. */
  public ConnectionSpec withProperties(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(properties);
    all.putAll(more);
    return new ConnectionSpec(name, place, all, production);
  }

  public ConnectionSpec named(String other) {
    return new ConnectionSpec(other, place, properties, production);
  }

  /** Whether a property holds a secret itself, rather than saying where it is. */
  public boolean spellsOutSecrets() {
    return !replacingSecrets(secret -> Secrets.ASK).equals(this);
  }

  /** Replaces each secret that is spelled out with what the function gives for it. */
  ConnectionSpec replacingSecrets(UnaryOperator<String> replacement) {
    Map<String, String> replaced = new HashMap<>();
    properties.forEach(
        (key, value) -> {
          if (Secrets.isSecret(key) && !Secrets.isReference(value)) {
            replaced.put(key, replacement.apply(value));
          }
        });
    return withProperties(replaced);
  }

  @Override
  public String toString() {
    return "%s at %s %s"
        .formatted(
            name, place, new TreeMap<>(replacingSecrets(secret -> Redaction.MASK).properties));
  }
}
