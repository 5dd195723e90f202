package serac.journey.benchmarks;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import serac.core.storage.LocalStorage;

/** The baseline for a first plan: the library alone, from a metadata file. */
public final class BarePlan {
  private BarePlan() {}

  public static void main(String[] arguments) throws IOException {
    Table table = new BaseTable(new StaticTableOperations(arguments[0], new LocalStorage()), "t");
    System.out.println(kept(table, "c7", Long.parseLong(arguments[1])).size());
    System.exit(0);
  }

  static Set<String> kept(Table table, String column, long value) throws IOException {
    Set<String> kept = new HashSet<>();
    try (CloseableIterable<FileScanTask> tasks =
        table.newScan().filter(Expressions.equal(column, value)).planFiles()) {
      tasks.forEach(task -> kept.add(task.file().location()));
    }
    return kept;
  }
}
