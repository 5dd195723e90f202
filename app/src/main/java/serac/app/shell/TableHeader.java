package serac.app.shell;

import static serac.core.text.Messages.tr;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import serac.app.catalog.connection.CopyDialog;
import serac.app.header.LockButton;
import serac.app.header.TabHeader;
import serac.app.model.TableModel;
import serac.app.ui.DisplayText;
import serac.app.ui.control.Action;
import serac.app.ui.control.Buttons;
import serac.app.ui.control.Labels;
import serac.app.ui.control.Layouts;
import serac.app.ui.task.Loader;
import serac.core.table.TableState;
import serac.core.table.overview.TableTotals;
import serac.core.text.Units;

/** A table's name, the {@code at} picker, its totals, and whether it can be written. */
final class TableHeader extends StackPane {
  TableHeader(TableModel table) {
    Label totals = Labels.fixed("", "muted");
    Loader<String> summary = table.background().loader(tr("Counting files"));
    totals.textProperty().bind(summary.value().map(text -> text.orElse("")));
    HBox access = Layouts.row();
    access.setMinWidth(USE_PREF_SIZE);
    MenuButton menu = Buttons.menu(tr("Actions"), Feather.MORE_HORIZONTAL, List.of());
    table.follow(
        this,
        state -> {
          summary.load(progress -> describe(state, TableTotals.of(state, progress)));
          access.getChildren().setAll(access(table));
          menu.getItems().setAll(Action.toItems(Features.ofTable(table)));
        });
    getChildren()
        .add(
            TabHeader.of(
                table.connection(),
                table.identifier(),
                new AtPicker(table),
                Layouts.spacer(),
                totals,
                access,
                Buttons.icon(tr("Refresh"), Feather.REFRESH_CW, table::refresh),
                menu));
  }

  private static String describe(TableState state, TableTotals totals) {
    return String.join(
        " · ",
        (totals.rowsAreUpperBound() ? "≤ " : "")
            + (totals.rows() == 1
                ? DisplayText.rows(1)
                : tr("%s rows", Units.shortCount(totals.rows()))),
        DisplayText.files(totals.dataFiles()),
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
                    TabHeader.readOnly(reason),
                    Buttons.flat(copy.title(), copy.icon(), copy.work())))
        .orElseGet(() -> new LockButton(table.connection()));
  }
}
