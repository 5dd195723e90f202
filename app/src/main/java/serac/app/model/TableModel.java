package serac.app.model;

import static serac.core.text.Messages.tr;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import org.apache.iceberg.catalog.TableIdentifier;
import serac.app.ui.control.Action;
import serac.app.ui.task.Background;
import serac.app.ui.task.Loader;
import serac.core.SeracException;
import serac.core.catalog.CatalogAbility;
import serac.core.sql.TableName;
import serac.core.table.At;
import serac.core.table.OpenTable;
import serac.core.table.TableState;

/** What the pages of one table's tab share. */
public final class TableModel implements TableContext, AutoCloseable {
  private final ConnectionModel connection;
  private final TableIdentifier identifier;
  private final Background background;
  private final Loader<OpenTable> table;
  private final ReadOnlyObjectWrapper<Optional<TableState>> state =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final StringProperty page = new SimpleStringProperty("overview");
  private final StringProperty scanFilter = new SimpleStringProperty("");
  private At at = At.MAIN;

  public TableModel(ConnectionModel connection, TableIdentifier identifier) {
    this.connection = connection;
    this.identifier = identifier;
    this.background = connection.services().background().scope();
    this.table = background.loader(tr("Opening %s", identifier));
    table.onValue(this::resolve);
    background.onClose(
        connection.revision().subscribe(revision -> refreshIfChanged())::unsubscribe);
  }

  public WindowServices services() {
    return connection.services();
  }

  @Override
  public ConnectionModel connection() {
    return connection;
  }

  public TableIdentifier identifier() {
    return identifier;
  }

  @Override
  public TableName name() {
    return TableName.of(identifier);
  }

  @Override
  public Background background() {
    return background;
  }

  public Loader<OpenTable> loader() {
    return table;
  }

  /** The table at the point in the {@code at} picker; empty until it has loaded. */
  public ReadOnlyObjectProperty<Optional<TableState>> stateProperty() {
    return state.getReadOnlyProperty();
  }

  @Override
  public TableState state() {
    return state.get().orElseThrow();
  }

  /** The id of the page that shows. */
  public StringProperty page() {
    return page;
  }

  @Override
  public StringProperty scanFilter() {
    return scanFilter;
  }

  /** Moves every page to that point. */
  public void moveTo(At point) {
    at = point;
    table.value().get().ifPresent(this::resolve);
  }

  /** The action, disabled with the reason if the table cannot be changed here. */
  public Action changing(Action action) {
    return table()
        .readOnlyReason()
        .map(reason -> action.disabled(reason, services().sheets()))
        .orElse(action);
  }

  /** As {@link #changing}, for an action that makes a branch or tag. */
  public Action branching(Action action) {
    return changing(connection.needing(CatalogAbility.KEEP_HISTORY, action));
  }

  public void refresh() {
    table.load(progress -> OpenTable.load(connection.connection(), identifier));
  }

  /** Tells a page of each new state, but only while it shows, so hidden pages read nothing. */
  public void follow(Node view, Consumer<TableState> listener) {
    ObjectProperty<Optional<TableState>> seen = new SimpleObjectProperty<>(Optional.empty());
    seen.subscribe(value -> value.ifPresent(listener));
    InvalidationListener update =
        changed -> {
          Optional<TableState> now = state.get();
          if (view.getScene() != null) {
            seen.set(now);
          }
        };
    state.addListener(update);
    view.sceneProperty().addListener(update);
  }

  /** A commit to another table must not cost the pages of this one their place. */
  private void refreshIfChanged() {
    Optional<OpenTable> shown = table.value().get();
    table.load(
        progress -> {
          OpenTable fresh = OpenTable.load(connection.connection(), identifier);
          return shown.filter(fresh::isSameVersion).orElse(fresh);
        });
  }

  private void resolve(OpenTable loaded) {
    TableState resolved;
    try {
      resolved = loaded.at(at);
    } catch (SeracException gone) {
      services().navigator().warn(gone.getMessage() + " " + tr("Showing main instead."));
      at = At.MAIN;
      resolved = loaded.current();
    }
    state.set(Optional.of(resolved));
  }

  @Override
  public void close() {
    background.close();
  }
}
