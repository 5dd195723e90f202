package serac.core.statement;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.Namespace;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.change.Workspace;
import serac.core.table.OpenTable;
import serac.core.text.InvalidSqlException;
import serac.core.text.Rows;
import serac.core.text.Sql;

/** EXPLAIN, USE, SET TIME ZONE, SHOW TABLES and SHOW NAMESPACES. */
final class SessionSyntax {
  private SessionSyntax() {}

  static Optional<Statement> parse(Tokens tokens) {
    if (tokens.accept("EXPLAIN")) {
      int offset = tokens.position();
      return Optional.of(new Statement.Explain(tokens.sqlUntil(), offset));
    }
    if (tokens.accept("USE")) {
      return Optional.of(new Statement.Use(tokens.path()));
    }
    if (tokens.accept("SET TIME ZONE")
        || tokens.accept("SET TimeZone =")
        || tokens.accept("SET TimeZone TO")) {
      return Optional.of(new Statement.SetTimeZone(zone(tokens)));
    }
    if (tokens.accept("SHOW NAMESPACES")
        || tokens.accept("SHOW DATABASES")
        || tokens.accept("SHOW SCHEMAS")) {
      return names(
          "namespace",
          (workspace, progress) ->
              workspace.connection().allNamespaces(progress).stream()
                  .skip(1)
                  .map(each -> List.of(each.levels())));
    }
    if (tokens.accept("SHOW TABLES")) {
      List<String> within =
          tokens.accept("IN") || tokens.accept("FROM") ? tokens.path() : tokens.namespace();
      return names(
          "table",
          (workspace, progress) -> {
            Connection connection = workspace.connection();
            List<Namespace> namespaces =
                within.isEmpty()
                    ? connection.allNamespaces(progress)
                    : List.of(connection.requireNamespace(within));
            return namespaces.stream()
                .flatMap(each -> connection.tables(each).stream())
                .map(OpenTable::names);
          });
    }
    return Optional.empty();
  }

  private static Optional<Statement> names(
      String column, BiFunction<Workspace, Progress, Stream<List<String>>> names) {
    return Optional.of(
        new Statement.Listing(
            (workspace, progress) ->
                Rows.of(
                    List.of(new Rows.Column(column, "string", false)),
                    names
                        .apply(workspace, progress)
                        .map(name -> List.<Object>of(Sql.path(name)))
                        .toList())));
  }

  private static ZoneId zone(Tokens tokens) {
    int position = tokens.position();
    String name = tokens.string();
    if (!ZoneId.getAvailableZoneIds().contains(name)) {
      throw new InvalidSqlException(
          "There is no time zone %s. Name one such as 'UTC' or 'Asia/Shanghai'."
              .formatted(Sql.string(name)),
          position);
    }
    return ZoneId.of(name);
  }
}
