package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.io.Closeable;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;

/** What differs between kinds of connection. */
interface Backend extends Closeable {
  /** Lists namespaces and tables, and takes commits once {@link Connection} has allowed them. */
  Catalog catalog();

  /**
   * Loads without writing anything, and throws {@link NoSuchTableException} for an unknown table.
   */
  StoredTable load(TableIdentifier table);

  /**
   * Whether a table has exactly this name, asked without a listing; empty when only a listing can
   * tell.
   */
  default Optional<Boolean> hasTable(TableIdentifier table) {
    return Optional.empty();
  }

  /** As {@link #hasTable}. */
  default Optional<Boolean> hasView(TableIdentifier view) {
    return Optional.empty();
  }

  /** Present when the place is one table rather than a catalog or warehouse. */
  default Optional<TableIdentifier> onlyTable() {
    return Optional.empty();
  }

  /** Answers from what is known, without asking the catalog. */
  default Optional<String> whyNot(CatalogAbility ability) {
    return Optional.empty();
  }

  static String flatNamespaces() {
    return tr("This catalog has no namespaces inside namespaces.");
  }

  /** Why views cannot be kept here, if they cannot. */
  default Optional<String> whyNoViews() {
    return catalog() instanceof ViewCatalog
        ? Optional.empty()
        : Optional.of(
            tr("Folders cannot hold views. Keep views in a catalog, such as the built-in lake."));
  }

  /** Why nothing can be written here even when unlocked, and what to do. */
  default Optional<String> readOnlyReason() {
    return Optional.empty();
  }

  /** Gets a new login after the server has rejected the old one, and says whether it could. */
  default boolean logInAgain() {
    return false;
  }

  /** Loads a view of a catalog that holds views, without writing anything. */
  default StoredView loadView(TableIdentifier view) {
    return StoredView.load(catalog(), view);
  }

  /** A token can expire before its renewal is due, as when the computer has slept. */
  default <T> T loggedIn(Supplier<T> read) {
    try {
      return read.get();
    } catch (NotAuthorizedException e) {
      if (!logInAgain()) {
        throw e;
      }
      return read.get();
    }
  }
}
