package serac.app.cli;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;
import serac.core.SeracException;
import serac.core.catalog.Connection;
import serac.core.table.OpenTable;
import serac.core.text.Names;

/** A subcommand that looks at one table. */
abstract class TableSubcommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "PLACE", description = "Where the table is.")
  private String place = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TABLE",
      description = "Not needed when PLACE is one table.")
  private @Nullable String table;

  abstract int run(OpenTable table, Output output) throws IOException;

  /** Whether DuckDB should load while the table does. */
  boolean needsSql() {
    return false;
  }

  @Override
  final int run(Output output) throws IOException {
    if (needsSql()) {
      serac().workbench().engine().warmUp();
    }
    try (Connection connection = Connection.open(serac().spec(place))) {
      return run(
          table == null ? onlyTable(connection) : OpenTable.find(connection, Names.split(table)),
          output);
    }
  }

  private OpenTable onlyTable(Connection connection) {
    return OpenTable.load(
        connection,
        connection
            .onlyTable()
            .orElseThrow(
                () ->
                    new SeracException(
                        "%s is not an Iceberg table itself. If it is a catalog or warehouse, name one of its tables; `serac tables` lists them."
                            .formatted(place))));
  }
}
