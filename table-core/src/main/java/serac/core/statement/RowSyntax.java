package serac.core.statement;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import serac.core.text.InvalidSqlException;
import serac.core.text.SqlToken;
import serac.core.write.Insert;
import serac.core.write.RowTarget;

/** INSERT, UPDATE, DELETE and MERGE. Their expressions and queries stay DuckDB's text. */
final class RowSyntax {
  private RowSyntax() {}

  static Optional<Statement> parse(Tokens tokens) {
    if (tokens.accept("INSERT")) {
      return Syntax.changing(insert(tokens));
    }
    return Optional.empty();
  }

  private static Insert insert(Tokens tokens) {
    boolean overwrite = tokens.accept("OVERWRITE");
    if (!overwrite) {
      tokens.require("INTO");
    }
    tokens.accept("TABLE");
    RowTarget target = target(tokens);
    if (tokens.peek().filter(token -> token.is("PARTITION")).isPresent()) {
      throw new InvalidSqlException(
          "Rows find their partitions by their values, so there is no PARTITION clause. To replace some rows, use MERGE, or DELETE and INSERT.",
          tokens.position());
    }
    List<String> columns = tokens.attempt(RowSyntax::columns).orElse(List.of());
    return new Insert(target, overwrite, columns, tokens.sqlUntil(), tokens.namespace());
  }

  /** A bracket may also open the query. */
  private static Optional<List<String>> columns(Tokens tokens) {
    if (!tokens.accept("(")
        || Stream.of("SELECT", "WITH", "FROM", "VALUES (", "(").anyMatch(tokens::sees)) {
      return Optional.empty();
    }
    List<String> names = tokens.list(tokens::name);
    tokens.require(")");
    return Optional.of(names);
  }

  private static RowTarget target(Tokens tokens) {
    List<String> names = tokens.path();
    List<String> table = tokens.qualified(names);
    if (names.size() == 2 && names.get(1).toLowerCase(Locale.ROOT).startsWith("branch_")) {
      table = Stream.concat(tokens.namespace().stream(), names.stream()).toList();
    }
    if (tokens.peek().filter(token -> token.is("TAG")).isPresent()) {
      throw new InvalidSqlException(
          "Only a branch can be written to. Create a branch from the tag first.",
          tokens.position());
    }
    return new RowTarget(
        table,
        tokens.accept("BRANCH")
            ? Optional.of(tokens.sees(SqlToken.Kind.STRING) ? tokens.string() : tokens.name())
            : Optional.empty());
  }
}
