package serac.core.query;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import serac.core.scan.ScanPlan;
import serac.core.text.Rows;
import serac.core.text.Units;

/**
 * How a query reads one of its tables.
 *
 * @param condition the part of the query's filters that can prune, as the Scan page takes it
 * @param columns the top-level columns that are read
 */
public record TableScan(ScanPlan plan, String condition, List<String> columns) {
  /** The answer to EXPLAIN: a row for each table. */
  public static Rows asRows(List<TableScan> scans) {
    List<Rows.Column> header =
        Stream.of(
                "table",
                "scan",
                "filter",
                "partition_filters",
                "columns",
                "files_total",
                "files_kept",
                "bytes_total",
                "bytes_kept",
                "notes")
            .map(
                name ->
                    name.matches("(files|bytes)_.*")
                        ? new Rows.Column(name, "long", true)
                        : new Rows.Column(name, "string", false))
            .toList();
    return Rows.of(header, scans.stream().map(TableScan::row).toList());
  }

  private List<@Nullable Object> row() {
    return List.of(
        plan.state().table().sqlName(),
        Units.count(plan.kept().files()) + " of " + Units.count(plan.total().files(), "file"),
        condition,
        plan.specs().stream()
            .filter(ScanPlan.SpecPlan::prunesPartitions)
            .map(spec -> "spec " + spec.spec().specId() + ": " + spec.partitionFilter())
            .collect(Collectors.joining("; ")),
        String.join(", ", columns),
        plan.total().files(),
        plan.kept().files(),
        plan.total().bytes(),
        plan.kept().bytes(),
        String.join(" ", plan.notes()));
  }
}
