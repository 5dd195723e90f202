package serac.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import serac.core.Progress;
import serac.core.maintain.Finding;
import serac.core.maintain.Health;
import serac.core.table.OpenTable;

@Command(
    name = "check",
    description = "Check a table's files and upkeep. Exits with 1 when something is broken.")
final class CheckCommand extends TableSubcommand {
  @Override
  int run(OpenTable table, Output output) throws IOException {
    List<Finding> findings =
        Health.withFiles(
            serac().workbench().workspace(table.connection()), table.current(), Progress.none());
    boolean broken = findings.stream().anyMatch(finding -> finding.kind().isBroken());
    output.report(
        new Report()
            .with("table", table.sqlName())
            .with("broken", broken)
            .withEach(
                "findings",
                findings,
                finding ->
                    new Report()
                        .with("kind", name(finding))
                        .with("broken", finding.kind().isBroken())
                        .with("summary", finding.summary()))
            .withEach(
                "details",
                findings.stream()
                    .flatMap(
                        finding ->
                            finding.details().stream()
                                .map(
                                    detail ->
                                        new Report()
                                            .with("kind", name(finding))
                                            .with("detail", detail)))
                    .toList(),
                detail -> detail)
            .withEach(
                "remedies",
                findings.stream().filter(finding -> finding.remedy().isPresent()).toList(),
                finding ->
                    new Report()
                        .with("kind", name(finding))
                        .with("statement", finding.remedy().orElseThrow().toSql())));
    return broken ? 1 : 0;
  }

  private static String name(Finding finding) {
    return finding.kind().name().toLowerCase(Locale.ROOT);
  }
}
