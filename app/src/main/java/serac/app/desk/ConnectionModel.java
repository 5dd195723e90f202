package serac.app.desk;

import static serac.app.ui.Messages.tr;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;
import serac.app.ui.Loader;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.change.Workspace;
import serac.core.settings.ConnectionSpec;
import serac.core.text.Sql;

/** A connection in the window. It is opened on first use. */
public final class ConnectionModel implements AutoCloseable {
  /** A table or view of the connection. */
  public record Entry(TableIdentifier identifier, boolean view) {}

  private final Desk desk;
  private final ConnectionSpec spec;
  private final Function<ConnectionSpec, Connection> opener;
  private final BooleanProperty unlocked = new SimpleBooleanProperty();
  private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
  private final Loader<List<Entry>> entries;
  private final Object opening = new Object();
  private volatile @Nullable Connection connection;
  private volatile boolean writable;
  private int listedRevision = -1;

  public ConnectionModel(
      Desk desk, ConnectionSpec spec, Function<ConnectionSpec, Connection> opener) {
    this.desk = desk;
    this.spec = spec;
    this.opener = opener;
    this.entries = desk.background().loader(tr("Listing %s", spec.name()));
    unlocked.subscribe(
        value -> {
          writable = value;
          Optional.ofNullable(connection).ifPresent(open -> open.setUnlocked(value));
        });
  }

  public Desk desk() {
    return desk;
  }

  public ConnectionSpec spec() {
    return spec;
  }

  public BooleanProperty unlocked() {
    return unlocked;
  }

  /** Rises when something was committed here, or the user asks for a refresh. */
  public ReadOnlyIntegerProperty revision() {
    return revision.getReadOnlyProperty();
  }

  public void changed() {
    revision.set(revision.get() + 1);
  }

  public boolean isOpen() {
    return connection != null;
  }

  /** Opens the connection if need be, so call it in the background. */
  public Connection connection() {
    synchronized (opening) {
      Connection open = connection == null ? opener.apply(spec) : connection;
      connection = open;
      open.setUnlocked(writable);
      return open;
    }
  }

  /** For the background, as {@link #connection} is. */
  public Workspace workspace() {
    return desk.workbench().workspace(connection());
  }

  /** Every table and view, for searching. Asking lists them again if the connection has changed. */
  public Loader<List<Entry>> entries() {
    if (listedRevision != revision.get()) {
      listedRevision = revision.get();
      entries.load(this::list);
    }
    return entries;
  }

  /** The tables, then the views, directly in the namespace. For the background. */
  public List<Entry> entriesIn(Namespace namespace) {
    return Stream.concat(
            connection().tables(namespace).stream().map(table -> new Entry(table, false)),
            connection().views(namespace).stream().map(view -> new Entry(view, true)))
        .toList();
  }

  public void open(Entry entry) {
    if (entry.view()) {
      desk.navigator().openView(this, entry.identifier());
    } else {
      desk.navigator().openTable(this, entry.identifier());
    }
  }

  /** Opens the table that a statement would mean by these names. */
  public void openByName(List<String> names) {
    desk.run(
        tr("Opening %s", Sql.path(names)),
        progress -> connection().requireTable(names),
        table -> desk.navigator().openTable(this, table));
  }

  private List<Entry> list(Progress progress) {
    return connection().allNamespaces(progress).stream()
        .flatMap(
            namespace -> {
              progress.checkCancelled();
              return entriesIn(namespace).stream();
            })
        .toList();
  }

  @Override
  public void close() {
    Optional.ofNullable(connection).ifPresent(Connection::close);
  }
}
