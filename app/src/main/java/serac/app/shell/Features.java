package serac.app.shell;

import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.kordamp.ikonli.feather.Feather;
import serac.app.catalog.CatalogDialogs;
import serac.app.catalog.CreateTableDialog;
import serac.app.catalog.DroppedTablesSheet;
import serac.app.catalog.access.AuthorizedViewDialog;
import serac.app.catalog.access.MatrixSheet;
import serac.app.catalog.access.RoleDialogs;
import serac.app.catalog.compare.CompareSheet;
import serac.app.catalog.connection.ConnectionDialog;
import serac.app.catalog.connection.CopyDialog;
import serac.app.catalog.connection.RegisterDialog;
import serac.app.catalog.console.TableQuery;
import serac.app.catalog.dependents.DependentsPage;
import serac.app.catalog.importing.AddFilesDialog;
import serac.app.catalog.importing.ImportDialog;
import serac.app.catalog.view.ViewActions;
import serac.app.catalog.view.ViewDialog;
import serac.app.model.ConnectionModel;
import serac.app.model.Connections;
import serac.app.model.TableModel;
import serac.app.review.CommitLogSheet;
import serac.app.table.data.DataPage;
import serac.app.table.data.RowDialog;
import serac.app.table.files.FilesPage;
import serac.app.table.history.HistoryPage;
import serac.app.table.layout.LayoutPage;
import serac.app.table.layout.PartitionDialog;
import serac.app.table.layout.SortDialog;
import serac.app.table.maintenance.HealthSection;
import serac.app.table.overview.OverviewPage;
import serac.app.table.overview.PropertyDialogs;
import serac.app.table.scan.ScanPage;
import serac.app.table.schema.SchemaDialog;
import serac.app.table.schema.SchemaPage;
import serac.app.table.statistics.StatisticsDialogs;
import serac.app.table.statistics.StatisticsPage;
import serac.app.table.stream.StreamDialog;
import serac.app.table.stream.StreamsPage;
import serac.app.table.tune.TunePage;
import serac.app.ui.control.Action;
import serac.core.catalog.CatalogAbility;
import serac.core.catalog.Connection;

/** Every page and action that a table, a namespace or a connection has. */
final class Features {
  /**
   * A page is built when it is first shown. Its id is stored in the settings.
   *
   * @param early whether it can be built while its table is still loading
   */
  record Page(String id, String title, Function<TableModel, Node> view, boolean early) {
    Page(String id, String title, Function<TableModel, Node> view) {
      this(id, title, view, false);
    }
  }

  private Features() {}

  static List<Page> pages() {
    return List.of(
        new Page("overview", tr("Overview"), OverviewPage::new, true),
        new Page("data", tr("Data"), DataPage::new),
        new Page("schema", tr("Schema"), SchemaPage::new, true),
        new Page("layout", tr("Layout"), LayoutPage::new, true),
        new Page("history", tr("History"), HistoryPage::new, true),
        new Page("files", tr("Files"), FilesPage::new, true),
        new Page("scan", tr("Scan"), ScanPage::new),
        new Page("statistics", tr("Statistics"), StatisticsPage::new),
        new Page("tune", tr("Tune"), TunePage::new),
        new Page(StreamsPage.ID, tr("Streams"), StreamsPage::new),
        new Page(DependentsPage.ID, tr("Dependents"), DependentsPage::of));
  }

  /** For the Table menu, the tab's own menu and Ctrl+K, in groups. */
  static List<List<Action>> ofTable(TableModel table) {
    ConnectionModel connection = table.connection();
    return List.of(
        changing(
            table,
            new Action(tr("Edit schema…"), Feather.COLUMNS, () -> SchemaDialog.show(table)),
            new Action(tr("Edit partitioning…"), Feather.LAYERS, () -> PartitionDialog.show(table)),
            new Action(tr("Edit sort order…"), Feather.BAR_CHART, () -> SortDialog.show(table)),
            new Action(tr("Edit properties…"), Feather.SLIDERS, () -> PropertyDialogs.edit(table)),
            new Action(
                tr("Upgrade format version…"),
                Feather.CHEVRONS_UP,
                () -> PropertyDialogs.upgrade(table))),
        List.of(
            new Action(
                tr("Query in SQL"),
                Feather.TERMINAL,
                () ->
                    table.services().navigator().openSql(connection, TableQuery.of(table.state()))),
            table.changing(
                new Action(tr("Insert a row…"), Feather.PLUS, () -> RowDialog.show(table))),
            table.changing(
                new Action(tr("Import rows…"), Feather.UPLOAD, () -> ImportDialog.into(table))),
            table.changing(
                new Action(
                    tr("Add Parquet files…"),
                    Feather.FOLDER_PLUS,
                    () -> AddFilesDialog.into(table)))),
        changing(
            table,
            new Action(
                tr("Set up change data capture…"),
                Feather.REPEAT,
                () -> StreamDialog.captureChanges(table)),
            new Action(
                tr("Set up stitching…"), Feather.GIT_MERGE, () -> StreamDialog.stitch(table))),
        List.of(
            table.changing(
                new Action(
                    tr("Analyse…"), Feather.BAR_CHART_2, () -> StatisticsDialogs.analyse(table))),
            table.changing(
                new Action(
                    tr("New index…"),
                    Feather.CROSSHAIR,
                    () -> StatisticsDialogs.createIndex(table))),
            connection.needing(
                CatalogAbility.CREATE_VIEW,
                new Action(
                    tr("New authorized view…"),
                    Feather.SHIELD,
                    () -> AuthorizedViewDialog.create(table))),
            new Action(
                tr("Who sees what…"),
                Feather.USERS,
                () -> MatrixSheet.show(connection, table.name()))),
        List.of(
            CopyDialog.action(table),
            CompareSheet.action(connection, table.name().parts()),
            new Action(
                tr("Commit log and Undo…"), Feather.ROTATE_CCW, () -> CommitLogSheet.show(table))),
        HealthSection.actions(table),
        ofEntry(connection, new ConnectionModel.Entry(table.identifier(), false)));
  }

  private static List<Action> changing(TableModel table, Action... actions) {
    return Stream.of(actions).map(table::changing).toList();
  }

  /** What can be done to a table or view without opening it. */
  static List<Action> ofEntry(ConnectionModel connection, ConnectionModel.Entry entry) {
    TableIdentifier table = entry.identifier();
    if (connection.role().get().isPresent()) {
      return List.of();
    }
    return entry.view()
        ? ViewActions.of(connection, table)
        : List.of(
            connection.unless(
                Connection::whyNoRenaming,
                new Action(
                    tr("Rename table…"),
                    Feather.EDIT_2,
                    () -> CatalogDialogs.renameTable(connection, table))),
            connection.unless(
                open -> open.whyNoNewTables().or(() -> open.whyNot(CatalogAbility.DROP_TABLE)),
                new Action(
                    tr("Drop table…"),
                    Feather.TRASH_2,
                    () -> CatalogDialogs.dropTable(connection, table))));
  }

  /** The empty namespace stands for the connection itself. */
  static List<Action> ofNamespace(ConnectionModel connection, Namespace namespace) {
    if (connection.role().get().isPresent()) {
      return List.of();
    }
    List<Action> actions =
        new ArrayList<>(
            List.of(
                connection.needing(
                    CatalogAbility.CREATE_TABLE,
                    new Action(
                        tr("New table…"),
                        Feather.PLUS_SQUARE,
                        () -> CreateTableDialog.show(connection, namespace))),
                connection.needing(
                    CatalogAbility.CREATE_TABLE,
                    new Action(
                        tr("New table from a file…"),
                        Feather.UPLOAD,
                        () -> ImportDialog.asNewTable(connection, namespace))),
                connection.needing(
                    CatalogAbility.CREATE_TABLE,
                    new Action(
                        tr("New table from Parquet files in place…"),
                        Feather.FOLDER_PLUS,
                        () -> AddFilesDialog.asNewTable(connection, namespace))),
                connection.unless(
                    Connection::whyNoRegistering,
                    new Action(
                        tr("Register a table…"),
                        Feather.LINK,
                        () -> RegisterDialog.show(connection, namespace))),
                connection.needing(
                    CatalogAbility.CREATE_VIEW,
                    new Action(
                        tr("New view…"),
                        Feather.EYE,
                        () -> ViewDialog.create(connection, namespace, false))),
                connection.needing(
                    CatalogAbility.CREATE_VIEW,
                    new Action(
                        tr("New materialized view…"),
                        Feather.SAVE,
                        () -> ViewDialog.create(connection, namespace, true))),
                connection.unless(
                    open -> open.whyNoNamespaceAt(namespace.length() + 1),
                    new Action(
                        tr("New namespace…"),
                        Feather.FOLDER_PLUS,
                        () -> CatalogDialogs.createNamespace(connection, namespace)))));
    if (namespace.isEmpty()) {
      actions.add(DroppedTablesSheet.action(connection));
    } else {
      actions.add(
          connection.unless(
              open ->
                  open.whyNot(CatalogAbility.CREATE_NAMESPACE)
                      .or(() -> open.keepsFolders() ? Optional.empty() : open.whyNoRenaming()),
              new Action(
                  tr("Rename namespace…"),
                  Feather.EDIT_2,
                  () -> CatalogDialogs.renameNamespace(connection, namespace))));
      actions.add(
          connection.needing(
              CatalogAbility.DROP_NAMESPACE,
              new Action(
                  tr("Drop namespace…"),
                  Feather.TRASH_2,
                  () -> CatalogDialogs.dropNamespace(connection, namespace))));
    }
    return Stream.concat(
            actions.stream().map(action -> connection.unless(Connection::whyNoNewTables, action)),
            Stream.of(namespace)
                .filter(each -> !each.isEmpty())
                .map(each -> CompareSheet.action(connection, List.of(each.levels()))))
        .toList();
  }

  static List<Action> ofConnection(Connections connections, ConnectionModel connection) {
    boolean unlocked = connection.unlocked().get();
    List<Action> actions =
        new ArrayList<>(
            List.of(
                new Action(
                    tr("Overview of all tables"),
                    Feather.LIST,
                    () ->
                        connection
                            .services()
                            .navigator()
                            .openOverview(connection, Namespace.empty())),
                new Action(
                    tr("Open SQL console"),
                    Feather.TERMINAL,
                    () -> connection.services().navigator().openSql(connection, "")),
                new Action(
                    unlocked ? tr("Lock") : tr("Unlock"),
                    unlocked ? Feather.LOCK : Feather.UNLOCK,
                    () -> connection.unlocked().set(!unlocked))));
    actions.add(
        connection.role().get().isPresent()
            ? new Action(
                tr("Stop viewing as role"),
                Feather.USER_X,
                () -> connection.viewAs(Optional.empty()))
            : new Action(
                tr("View as role…"),
                Feather.USER,
                () -> RoleDialogs.viewAs(connection, Optional.empty())));
    if (!connection.equals(connections.lake())) {
      actions.add(
          new Action(
              tr("Edit connection…"),
              Feather.SETTINGS,
              () -> ConnectionDialog.edit(connections, connection)));
      actions.add(
          new Action(
              tr("Remove connection…"),
              Feather.X_CIRCLE,
              () -> ConnectionDialog.remove(connections, connection)));
    }
    return actions;
  }
}
