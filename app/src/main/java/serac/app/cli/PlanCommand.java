package serac.app.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import serac.core.Progress;
import serac.core.scan.ScanPlan;
import serac.core.scan.Verdict;
import serac.core.table.OpenTable;

@Command(name = "plan", description = "Show which files a condition keeps, without reading them.")
final class PlanCommand extends TableSubcommand {
  @Mixin private final ScanOptions options = new ScanOptions();

  @Override
  int run(OpenTable table, Output output) throws IOException {
    ScanPlan plan =
        serac().workbench().planner().plan(options.state(table), options.where(), Progress.none());
    output.report(
        new Report()
            .with("files_total", plan.total().files())
            .with("files_kept", plan.kept().files())
            .with("bytes_total", plan.total().bytes())
            .with("bytes_kept", plan.kept().bytes())
            .with("rows_total", plan.total().rows())
            .with("rows_kept", plan.kept().rows())
            .with(
                "skipped",
                new Report()
                    .with("partition", plan.totals(Verdict.SKIPPED_BY_PARTITION).files())
                    .with("column_stats", plan.totals(Verdict.SKIPPED_BY_COLUMN_STATS).files())
                    .with("index", plan.totals(Verdict.SKIPPED_BY_INDEX).files()))
            .with("notes", plan.notes())
            .withEach(
                "specs",
                plan.specs(),
                spec ->
                    new Report()
                        .with("spec_id", spec.spec().specId())
                        .with("partition_filter", spec.partitionFilter())
                        .with("files_total", spec.total().files())
                        .with("files_kept", spec.kept().files()))
            .withEach(
                "files",
                plan.scan().files(),
                file ->
                    new Report()
                        .with("spec_id", file.partition().specId())
                        .with("rows", file.rows())
                        .with("bytes", file.bytes())
                        .with("path", file.location())));
    return 0;
  }

  @Override
  boolean needsSql() {
    return !options.where().isBlank();
  }
}
