package serac.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import serac.core.table.OpenTable;
import serac.core.table.TableState;

/** Which rows of a table, and as of when. */
final class ScanOptions {
  @Option(names = "--where", paramLabel = "EXPR", description = "A SQL condition.")
  private String where = "";

  @Option(
      names = "--at",
      paramLabel = "REF_OR_SNAPSHOT_ID",
      description = "A branch, tag or snapshot other than main.")
  private @Nullable String at;

  String where() {
    return where;
  }

  TableState state(OpenTable table) {
    return at == null ? table.current() : table.at(table.parseAt(at));
  }
}
