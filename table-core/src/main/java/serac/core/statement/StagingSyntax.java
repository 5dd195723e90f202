package serac.core.statement;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import serac.core.change.Change;
import serac.core.spark.DiscardStaged;
import serac.core.spark.PublishStaged;

/** The procedures that decide on what Spark has staged. */
final class StagingSyntax {
  private StagingSyntax() {}

  static Optional<Statement> parse(Tokens tokens) {
    return call(tokens, "publish_staged", PublishStaged::new)
        .or(() -> call(tokens, "discard_staged", DiscardStaged::new));
  }

  private static Optional<Statement> call(
      Tokens tokens, String procedure, BiFunction<List<String>, String, Change> change) {
    return Arguments.ofCall(tokens, procedure, "table", "branch")
        .flatMap(
            call -> Syntax.changing(change.apply(call.table("table"), call.requireText("branch"))));
  }
}
