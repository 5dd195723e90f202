package serac.core.settings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Everything that is remembered between runs.
 *
 * @param recentTables newest first
 * @param preferences the window's own small choices, such as the theme
 */
public record Settings(
    List<ConnectionSpec> connections,
    List<RecentTable> recentTables,
    Map<String, String> preferences) {
  public static final Settings EMPTY = new Settings(List.of(), List.of(), Map.of());
  private static final int MAX_RECENT_TABLES = 12;

  /** A table by its connection's name and the parts of its own. */
  public record RecentTable(String connection, List<String> table) {}

  public Settings {
    connections = List.copyOf(connections);
    recentTables = List.copyOf(recentTables);
    preferences = Map.copyOf(preferences);
  }

  public Optional<ConnectionSpec> connection(String name) {
    return connections.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /**
   * Adds the connection, or replaces the one of its name in place. A secret that {@link
   * Secrets#storeIfPossible} has not put away is left out, to be asked for.
   */
  public Settings withConnection(ConnectionSpec given) {
    ConnectionSpec spec = given.replacingSecrets(secret -> Secrets.ASK);
    List<ConnectionSpec> next = new ArrayList<>(connections);
    connection(spec.name())
        .ifPresentOrElse(old -> next.set(next.indexOf(old), spec), () -> next.add(spec));
    return new Settings(next, recentTables, preferences);
  }

  /**
   * Puts the connection in the place of the one that was called {@code name}, recent tables
   * included.
   */
  public Settings replacingConnection(String name, ConnectionSpec spec) {
    return new Settings(
            connections.stream()
                .map(each -> each.name().equals(name) ? each.named(spec.name()) : each)
                .toList(),
            recentTables.stream()
                .map(
                    each ->
                        each.connection().equals(name)
                            ? new RecentTable(spec.name(), each.table())
                            : each)
                .toList(),
            preferences)
        .withConnection(spec);
  }

  public Settings withoutConnection(String name) {
    return new Settings(
        connections.stream().filter(each -> !each.name().equals(name)).toList(),
        recentTables.stream().filter(each -> !each.connection().equals(name)).toList(),
        preferences);
  }

  public Settings withRecentTable(RecentTable table) {
    return new Settings(
        connections,
        Stream.concat(Stream.of(table), recentTables.stream())
            .distinct()
            .limit(MAX_RECENT_TABLES)
            .toList(),
        preferences);
  }

  public Settings withPreference(String key, String value) {
    Map<String, String> next = new HashMap<>(preferences);
    next.put(key, value);
    return new Settings(connections, recentTables, next);
  }
}
