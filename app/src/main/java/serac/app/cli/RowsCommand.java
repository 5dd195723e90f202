package serac.app.cli;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import serac.core.Progress;
import serac.core.scan.Scan;
import serac.core.table.OpenTable;
import serac.core.text.Rows;
import serac.core.workbench.Workbench;

@Command(name = "rows", description = "Print a table's rows.")
final class RowsCommand extends TableSubcommand {
  @Mixin private final ScanOptions options = new ScanOptions();

  private long limit = Long.MAX_VALUE;

  @Option(names = "--limit", paramLabel = "N", description = "Stop after N rows.")
  void limit(long rows) {
    if (rows < 0) {
      throw wrongUsage("--limit cannot be negative.");
    }
    limit = rows;
  }

  @Override
  int run(OpenTable table, Output output) throws IOException {
    Workbench workbench = serac().workbench();
    Scan scan = workbench.planner().scan(options.state(table), options.where(), Progress.none());
    workbench.workloads().record(scan.state().table(), options.where());
    try (Rows rows = workbench.reader().read(scan, Progress.none())) {
      AtomicLong left = new AtomicLong(limit);
      output.rows(Rows.of(rows.columns(), () -> left.getAndDecrement() > 0 ? rows.next() : null));
    }
    return 0;
  }

  @Override
  boolean needsSql() {
    return !options.where().isBlank();
  }
}
