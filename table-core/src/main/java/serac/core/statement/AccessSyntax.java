package serac.core.statement;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import serac.core.view.AccessMatrix;
import serac.core.view.Authorization;
import serac.core.view.ChangeGrants;
import serac.core.view.CreateAuthorizedView;
import serac.core.view.Grants;
import serac.core.view.IfExists;
import serac.core.view.Mask;
import serac.core.view.OpenView;
import serac.core.view.ViewDialect;
import serac.core.view.ViewListings;

/** Authorized views, GRANT and REVOKE, and what SHOW tells of them. */
final class AccessSyntax {
  private AccessSyntax() {}

  static Optional<Statement> parse(Tokens tokens) {
    if (tokens.accept("CREATE")) {
      boolean replace = tokens.accept("OR REPLACE");
      return tokens.accept("AUTHORIZED VIEW")
          ? authorizedView(tokens, ViewSyntax.ifExists(tokens, replace))
          : Optional.empty();
    }
    if (tokens.accept("GRANT")) {
      List<String> view = view(tokens);
      tokens.require("TO");
      return Syntax.changing(
          new ChangeGrants(
              view, roles(tokens), tokens.accept("REVOKE FROM") ? roles(tokens) : Set.of()));
    }
    if (tokens.accept("REVOKE")) {
      List<String> view = view(tokens);
      tokens.require("FROM");
      return Syntax.changing(new ChangeGrants(view, Set.of(), roles(tokens)));
    }
    if (tokens.accept("SHOW GRANTS")) {
      return tokens.accept("ON VIEW")
          ? ViewSyntax.about(
              tokens.tableName(), (view, workspace) -> ViewListings.grants(List.of(view)))
          : Optional.of(
              new Statement.Listing(
                  (workspace, progress) ->
                      ViewListings.grants(OpenView.all(workspace.connection(), progress))));
    }
    if (tokens.accept("SHOW ACCESS ON TABLE")) {
      List<String> table = tokens.tableName();
      return Optional.of(
          new Statement.Listing(
              (workspace, progress) ->
                  AccessMatrix.of(workspace.table(table), workspace, progress).rows()));
    }
    if (tokens.accept("SHOW CREATE VIEW")) {
      List<String> name = tokens.tableName();
      ViewDialect dialect =
          tokens.accept("FOR") ? oneOf(tokens, ViewDialect.values()) : ViewDialect.SERAC;
      return ViewSyntax.about(name, (view, workspace) -> ViewListings.statements(view, dialect));
    }
    return Optional.empty();
  }

  private static Optional<Statement> authorizedView(Tokens tokens, IfExists ifExists) {
    List<String> name = tokens.tableName();
    tokens.require("ON");
    List<String> table = tokens.tableName();
    List<Authorization.Column> columns =
        tokens.bracketed(
            () ->
                new Authorization.Column(
                    tokens.name(),
                    tokens.accept("MASK") ? oneOf(tokens, Mask.values()) : Mask.NONE));
    Set<String> roles = tokens.accept("TO") ? roles(tokens) : Set.of();
    return Syntax.changing(
        new CreateAuthorizedView(
            name,
            ifExists,
            new Authorization(table, columns, tokens.accept("WHERE") ? tokens.sqlUntil() : ""),
            roles));
  }

  private static List<String> view(Tokens tokens) {
    tokens.require("SELECT ON");
    tokens.accept("VIEW");
    return tokens.tableName();
  }

  private static Set<String> roles(Tokens tokens) {
    tokens.require("ROLE");
    return Set.copyOf(tokens.list(() -> Grants.role(tokens.name())));
  }

  private static <E extends Enum<E>> E oneOf(Tokens tokens, E[] choices) {
    return Stream.of(choices)
        .filter(choice -> tokens.accept(choice.name()))
        .findFirst()
        .orElseThrow(tokens::mistake);
  }
}
