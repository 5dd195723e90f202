package serac.app.shell;

import static java.util.stream.Collectors.joining;
import static serac.app.ui.Messages.tr;

import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import serac.app.connection.CopyDialog;
import serac.app.desk.LockButton;
import serac.app.desk.TableModel;
import serac.app.ui.Action;
import serac.app.ui.Buttons;
import serac.app.ui.Labels;
import serac.app.ui.Layouts;
import serac.app.ui.Loader;
import serac.app.ui.Tone;
import serac.app.ui.Words;
import serac.core.table.TableState;
import serac.core.table.overview.TableTotals;
import serac.core.text.Units;

/** A table's name, the {@code at} picker, its totals, and whether it can be written. */
final class TableHeader extends HBox {
  TableHeader(TableModel table) {
    getStyleClass().add("table-header");
    Label path =
        Labels.of(
            Stream.concat(
                    Stream.of(table.connection().spec().name()),
                    Stream.of(table.identifier().namespace().levels()))
                .collect(joining("  ›  ", "", "  ›")),
            "muted");
    Label totals = Labels.of("", "muted");
    Loader<String> summary = table.background().loader(tr("Counting files"));
    totals.textProperty().bind(summary.value().map(text -> text.orElse("")));
    HBox access = Layouts.row();
    access.setMinWidth(USE_PREF_SIZE);
    table.follow(
        this,
        state -> {
          summary.load(progress -> describe(state, TableTotals.of(state, progress)));
          access.getChildren().setAll(access(table));
        });
    MenuButton menu =
        Buttons.menu(
            tr("Actions"), Feather.MORE_HORIZONTAL, Features.items(Features.ofTable(table)));
    getChildren()
        .addAll(
            path,
            Labels.of(table.identifier().name(), "table-name"),
            new AtPicker(table),
            Layouts.spacer(),
            totals,
            access,
            Buttons.icon(tr("Refresh"), Feather.REFRESH_CW, table::refresh),
            menu);
    if (table.connection().spec().production()) {
      getStyleClass().add("production");
      getChildren().add(0, Labels.badge(tr("Production"), Tone.DANGER));
    }
  }

  private static String describe(TableState state, TableTotals totals) {
    return String.join(
        " · ",
        (totals.rowsAreUpperBound() ? "≤ " : "")
            + (totals.rows() == 1 ? Words.rows(1) : tr("%s rows", Units.shortCount(totals.rows()))),
        Words.files(totals.dataFiles()),
        Units.bytes(totals.bytes()),
        "v" + state.table().metadata().formatVersion());
  }

  private static Node access(TableModel table) {
    Action copy = CopyDialog.action(table);
    return table
        .table()
        .readOnlyReason()
        .<Node>map(
            reason ->
                Layouts.row(
                    Labels.withTip(
                        Labels.badge(tr("Read-only"), Feather.LOCK, Tone.NEUTRAL), reason),
                    Buttons.flat(copy.title(), copy.icon(), copy.work())))
        .orElseGet(() -> new LockButton(table.connection()));
  }
}
