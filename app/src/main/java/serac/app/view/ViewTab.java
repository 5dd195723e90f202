package serac.app.view;

import static java.util.stream.Collectors.joining;
import static serac.app.ui.Messages.tr;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.iceberg.catalog.TableIdentifier;
import org.kordamp.ikonli.feather.Feather;
import serac.app.desk.ConnectionModel;
import serac.app.desk.LockButton;
import serac.app.ui.Action;
import serac.app.ui.Background;
import serac.app.ui.Buttons;
import serac.app.ui.Labels;
import serac.app.ui.Layouts;
import serac.app.ui.Loader;
import serac.app.ui.LoaderPane;
import serac.app.ui.Tone;
import serac.core.view.MaterializedView;
import serac.core.view.OpenView;

/** One view: its header and pages. A role gets only the rows. */
public final class ViewTab extends VBox {
  private final ConnectionModel connection;
  private final TableIdentifier identifier;
  private final Background background;
  private final StringProperty filter = new SimpleStringProperty("");
  private Background pages;
  private int page;

  /** {@code background} is closed with the tab. */
  public ViewTab(ConnectionModel connection, TableIdentifier identifier, Background background) {
    this.connection = connection;
    this.identifier = identifier;
    this.background = background;
    pages = background.scope();
    background.onClose(() -> pages.close());
    if (connection.role().get().isPresent()) {
      getChildren()
          .addAll(
              header(List.of(), List.of()), new RowsPage(connection, identifier, pages, filter));
      return;
    }
    Loader<OpenView> view = background.loader(tr("Opening %s", identifier));
    getChildren().add(new LoaderPane<>(view, this::draw));
    background.onClose(
        connection
                .revision()
                .subscribe(
                    revision ->
                        view.load(progress -> OpenView.load(connection.connection(), identifier)))
            ::unsubscribe);
  }

  private Node draw(OpenView view) {
    pages.close();
    pages = background.scope();
    TabPane tabs =
        Layouts.tabs(
            lazy(
                tr("Rows"),
                () -> {
                  RowsPage rows = new RowsPage(connection, identifier, pages, filter);
                  if (MaterializedView.is(view)) {
                    rows.getChildren()
                        .add(0, new FreshnessBar(connection, view, pages, rows.stored()));
                  }
                  return rows;
                }),
            lazy(tr("Definition"), () -> DefinitionPage.of(connection, view)),
            lazy(tr("Versions"), () -> VersionsPage.of(connection, view)),
            lazy(tr("Lineage"), () -> LineagePage.of(connection, view, pages)),
            lazy(tr("Access"), () -> AccessPage.of(connection, view, pages)));
    tabs.getSelectionModel().clearSelection();
    tabs.getSelectionModel().select(page);
    tabs.getSelectionModel().selectedIndexProperty().subscribe(index -> page = index.intValue());
    tabs.getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            tab -> {
              if (tab != null && tab.getContent() == null) {
                tab.setContent(((Page) tab.getUserData()).build());
              }
            });
    Node access =
        view.readOnlyReason()
            .<Node>map(
                reason ->
                    Labels.withTip(
                        Labels.badge(tr("Read-only"), Feather.LOCK, Tone.NEUTRAL), reason))
            .orElseGet(() -> new LockButton(connection));
    return new VBox(
        header(
            List.of(
                Labels.badge(ViewActions.kind(view), Tone.ACCENT),
                Labels.of(view.comment().orElse("").replace('\n', ' '), "muted")),
            List.of(
                access,
                Buttons.icon(tr("Refresh"), Feather.REFRESH_CW, connection::changed),
                Buttons.menu(
                    tr("Actions"),
                    Feather.MORE_HORIZONTAL,
                    ViewActions.of(connection, identifier).stream().map(Action::toItem).toList()))),
        tabs);
  }

  private interface Page {
    Node build();
  }

  /** A page is built when it is first shown, so that hidden pages read nothing. */
  private static Tab lazy(String title, Page page) {
    Tab tab = new Tab(title);
    tab.setUserData(page);
    return tab;
  }

  private Node header(List<Node> left, List<Node> right) {
    HBox header =
        Layouts.styled(
            new HBox(
                Labels.fixed(
                    Stream.concat(
                            Stream.of(connection.spec().name()),
                            Stream.of(identifier.namespace().levels()))
                        .collect(joining("  ›  ", "", "  ›")),
                    "muted"),
                Labels.fixed(identifier.name(), "table-name")),
            "table-header");
    header.getChildren().addAll(left);
    header.getChildren().add(Layouts.spacer());
    header.getChildren().addAll(right);
    if (connection.spec().production()) {
      Layouts.styled(header, "production")
          .getChildren()
          .add(0, Labels.badge(tr("Production"), Tone.DANGER));
    }
    return header;
  }
}
