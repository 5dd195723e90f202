package serac.app.table.maintenance;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import serac.app.model.TableModel;
import serac.app.review.ReviewSheet;
import serac.app.ui.control.Action;
import serac.app.ui.control.Buttons;
import serac.app.ui.control.Labels;
import serac.app.ui.control.Layouts;
import serac.app.ui.control.LoaderPane;
import serac.app.ui.sheet.Sheet;
import serac.app.ui.task.Loader;
import serac.app.ui.theme.Tone;
import serac.core.change.AlterTable;
import serac.core.change.Change;
import serac.core.change.Workspace;
import serac.core.change.ref.DropRef;
import serac.core.change.ref.RefKind;
import serac.core.compaction.RewriteManifests;
import serac.core.health.Finding;
import serac.core.health.Health;
import serac.core.statistics.DropIndex;
import serac.core.table.TableState;

/** The health check's findings, each with its remedy. Files are opened only when asked. */
public final class HealthSection extends StackPane {
  private record Report(List<Finding> findings, boolean withFiles, boolean withUpkeep) {}

  private final TableModel table;
  private final Loader<Report> report;

  /** It stays set, so that the table is checked as thoroughly after a remedy. */
  private boolean withFiles;

  public HealthSection(TableModel table) {
    this.table = table;
    this.report = table.background().loader(tr("Checking the table's health"));
    MenuButton maintain = Buttons.menu(tr("Maintain"), Feather.TOOL, List.of());
    table.follow(
        this,
        state -> {
          maintain.getItems().setAll(Action.toItems(List.of(actions(table))));
          check();
        });
    Button files = Buttons.flat(tr("Check every file"), Feather.SEARCH, this::checkFiles);
    getChildren()
        .add(Layouts.section(tr("Health"), new LoaderPane<>(report, this::draw), files, maintain));
  }

  /** Everything that can be done to keep the table in shape. */
  public static List<Action> actions(TableModel table) {
    return Stream.of(
            new Action(tr("Compact…"), Feather.MINIMIZE_2, () -> CompactDialog.show(table)),
            new Action(
                tr("Rewrite manifests…"),
                Feather.LIST,
                () -> ReviewSheet.show(table.connection(), new RewriteManifests(table.name()))),
            new Action(tr("Expire snapshots…"), Feather.CLOCK, () -> ExpireDialog.show(table)),
            new Action(tr("Remove orphan files…"), Feather.TRASH, () -> OrphansDialog.show(table)))
        .map(table::changing)
        .toList();
  }

  private void checkFiles() {
    withFiles = true;
    check();
  }

  private void check() {
    TableState state = table.state();
    boolean thorough = withFiles;
    report.load(
        progress -> {
          Workspace workspace = table.connection().workspace();
          return new Report(
              thorough
                  ? Health.withFiles(workspace, state, progress)
                  : Health.ofMetadata(workspace, state, progress),
              thorough,
              Health.judgesUpkeep(state));
        });
  }

  private Node draw(Report loaded) {
    VBox panel = Layouts.panel(loaded.findings().stream().map(this::line).toArray(Node[]::new));
    if (loaded.withFiles()
        && loaded.findings().stream().noneMatch(finding -> finding.kind().isBroken())) {
      panel
          .getChildren()
          .add(
              line(
                  tr("Files intact"),
                  Tone.GOOD,
                  tr("Every branch and tag has its files, as its manifests record them.")));
    } else if (!loaded.withUpkeep()) {
      panel
          .getChildren()
          .add(
              Labels.wrapped(
                  tr(
                      "This point in history cannot change. Choose a branch to see what maintenance it needs.")));
    } else if (loaded.findings().isEmpty()) {
      panel
          .getChildren()
          .add(
              line(
                  tr("In good shape"),
                  Tone.GOOD,
                  tr("The metadata shows nothing to do. Data files have not been opened.")));
    }
    return panel;
  }

  private static HBox line(String title, Tone tone, String text) {
    HBox kind = Layouts.row(Labels.badge(title, tone.icon(), tone));
    kind.setMinWidth(150);
    Label summary = Layouts.grow(Labels.wrapped(text));
    summary.setMaxWidth(Double.MAX_VALUE);
    summary.setPrefWidth(200);
    return Layouts.row(kind, summary);
  }

  private Node line(Finding finding) {
    HBox line =
        line(
            title(finding.kind()),
            finding.kind().isBroken() ? Tone.DANGER : Tone.WARNING,
            finding.summary());
    if (!finding.details().isEmpty()) {
      line.getChildren().add(Buttons.flat(tr("Details"), Feather.INFO, () -> showDetails(finding)));
    }
    line.getChildren().add(remedy(finding));
    return line;
  }

  /** Where no change mends it, the button leads to what keeps the snapshots, or looks again. */
  private Button remedy(Finding finding) {
    return finding
        .remedy()
        .map(
            change ->
                Buttons.of(
                    verb(finding.kind(), change),
                    () -> ReviewSheet.show(table.connection(), change)))
        .orElseGet(
            () ->
                finding.kind().isBroken()
                    ? Buttons.of(tr("Check every file"), this::checkFiles)
                    : Buttons.of(tr("Expire snapshots…"), () -> ExpireDialog.show(table)));
  }

  private void showDetails(Finding finding) {
    Sheet sheet =
        new Sheet(
            title(finding.kind()),
            Sheet.Size.MEDIUM,
            Layouts.page(
                Labels.wrapped(finding.summary()),
                Layouts.column(
                    finding.details().stream()
                        .map(detail -> Labels.wrapped(detail, "mono", "small")))));
    table
        .services()
        .sheets()
        .show(
            sheet.footer(
                Buttons.copier(() -> String.join("\n", finding.details())),
                Layouts.spacer(),
                Buttons.primary(tr("Done"), sheet::close)));
  }

  public static String title(Finding.Kind kind) {
    return switch (kind) {
      case MISSING_FILES -> tr("Missing files");
      case UNREADABLE_FILES -> tr("Unreadable files");
      case MISENCODED_MANIFESTS -> tr("Undecodable manifests");
      case MISRECORDED_FILES -> tr("Wrong file sizes or row counts");
      case DUPLICATE_FILES -> tr("Files listed twice");
      case WRONG_PARTITIONS -> tr("Wrong partitions");
      case FALSE_BOUNDS -> tr("Wrong column bounds");
      case DAMAGED_HISTORY -> tr("Damaged history");
      case WRONG_TOTALS -> tr("Wrong totals");
      case SMALL_FILES -> tr("Small files");
      case MANY_DELETES -> tr("Many deletes");
      case DANGLING_DELETES -> tr("Dangling deletes");
      case SNAPSHOT_PILE_UP -> tr("Many snapshots");
      case MANIFEST_PILE_UP -> tr("Many manifests");
      case STALE_STATISTICS -> tr("Stale statistics");
      case STALE_INDEX -> tr("Stale index");
    };
  }

  private static String verb(Finding.Kind kind, Change remedy) {
    if (remedy instanceof AlterTable alter && alter.edits().get(0) instanceof DropRef drop) {
      return drop.kind() == RefKind.TAG ? tr("Drop the tag…") : tr("Drop the branch…");
    }
    return switch (kind) {
      case MISSING_FILES, DANGLING_DELETES -> tr("Drop them…");
      case UNREADABLE_FILES -> tr("Roll back…");
      case MISRECORDED_FILES -> tr("Rewrite them…");
      case MISENCODED_MANIFESTS, DUPLICATE_FILES, WRONG_PARTITIONS, FALSE_BOUNDS -> tr("Repair…");
      case WRONG_TOTALS -> tr("Recount…");
      case DAMAGED_HISTORY, SNAPSHOT_PILE_UP -> tr("Expire…");
      case SMALL_FILES -> tr("Compact…");
      case MANY_DELETES -> tr("Apply the deletes…");
      case MANIFEST_PILE_UP -> tr("Rewrite manifests…");
      case STALE_STATISTICS -> tr("Analyse…");
      case STALE_INDEX -> remedy instanceof DropIndex ? tr("Drop index…") : tr("Refresh…");
    };
  }
}
