package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.settings.ConnectionSpec;
import serac.core.settings.Secrets;
import serac.core.sql.Sql;
import serac.core.sql.TableName;
import serac.core.storage.ResolvingStorage;
import serac.core.storage.Storage;

/**
 * An open catalog, warehouse or single table. It is read-only until unlocked, and the only source
 * of anything that can write: {@link #writableCatalog} and {@link #writableTable}.
 */
public final class Connection implements AutoCloseable {
  /** The property that lists, with commas between, the names that engines give this catalog. */
  public static final String ALIASES = "catalog-aliases";

  private final ConnectionSpec spec;
  private final Backend backend;
  private final Map<String, String> properties;
  private final CatalogNames catalogNames;
  private volatile boolean unlocked;

  Connection(ConnectionSpec spec, Backend backend) {
    this(spec, backend, Map.of());
  }

  private Connection(ConnectionSpec spec, Backend backend, Map<String, String> properties) {
    this.properties = properties;
    this.spec = spec;
    this.backend = backend;
    this.catalogNames =
        new CatalogNames(backend, spec.name(), properties.getOrDefault(ALIASES, ""));
  }

  /**
   * Opens the place, locked, and writes nothing. A secret that is not at hand is asked for on the
   * terminal.
   */
  public static Connection open(ConnectionSpec spec) {
    return open(spec, Secrets.system(Secrets.Prompt.CONSOLE));
  }

  public static Connection open(ConnectionSpec spec, Secrets secrets) {
    return open(spec, secrets, false);
  }

  private static Connection open(ConnectionSpec spec, Secrets secrets, boolean write) {
    try {
      Map<String, String> revealed = secrets.reveal(spec);
      Connection connection =
          new Connection(spec, Places.open(spec, revealed, write, secrets.loginPrompt()), revealed);
      connection.setUnlocked(write);
      return connection;
    } catch (RuntimeException e) {
      throw ConnectionFailureKind.explain(tr("Cannot connect to %s", spec.place()), e);
    }
  }

  /**
   * Opens the place unlocked, first creating it if it is a SQLite or PostgreSQL catalog that does
   * not exist.
   */
  public static Connection openForWriting(ConnectionSpec spec) {
    return open(spec, Secrets.system(Secrets.Prompt.CONSOLE), true);
  }

  public ConnectionSpec spec() {
    return spec;
  }

  /** A property with its secret spelled out, for handing to a client. */
  public Optional<String> property(String key) {
    return Optional.ofNullable(properties.get(key));
  }

  public boolean isUnlocked() {
    return unlocked;
  }

  public void setUnlocked(boolean unlocked) {
    this.unlocked = unlocked;
  }

  /** Present when the place is one table, which then goes by its folder's name and by {@code t}. */
  public Optional<TableIdentifier> onlyTable() {
    return backend.onlyTable();
  }

  /** The namespaces directly in {@code parent}, by name. */
  public List<Namespace> namespaces(Namespace parent) {
    return catalogNames.namespaces(parent);
  }

  /**
   * The tables directly in the namespace, by name. Only folders keep any in the empty namespace.
   */
  public List<TableIdentifier> tables(Namespace namespace) {
    return catalogNames.tables(namespace);
  }

  /** The views directly in the namespace, by name. */
  public List<TableIdentifier> views(Namespace namespace) {
    return catalogNames.views(namespace);
  }

  /** Why views cannot be kept here, if they cannot. */
  public Optional<String> whyNoViews() {
    return backend.whyNoViews();
  }

  /** Every namespace at any depth, parents first, starting with the empty one. */
  public List<Namespace> allNamespaces(Progress progress) {
    return catalogNames.allNamespaces(progress);
  }

  /** The namespace that these names mean, in any letter case where that is unambiguous. */
  public Optional<Namespace> findNamespace(List<String> names) {
    return catalogNames.findNamespace(names);
  }

  /** The table that these names mean, in any letter case where that is unambiguous. */
  public Optional<TableIdentifier> findTable(List<String> names) {
    return catalogNames.findTable(names);
  }

  public Optional<TableIdentifier> findView(List<String> names) {
    return catalogNames.findView(names);
  }

  /** Whether the connection's {@link #ALIASES} say that engines call its catalog this. */
  public boolean hasAlias(String name) {
    return catalogNames.hasAlias(name);
  }

  /** As {@link #findTable}, but a missing table is an error. */
  public TableIdentifier requireTable(List<String> names) {
    return findTable(names).orElseThrow(() -> noSuchTable(Sql.path(names)));
  }

  public Optional<TableIdentifier> findTable(TableName name) {
    return findTable(name.parts());
  }

  public Optional<TableIdentifier> findView(TableName name) {
    return findView(name.parts());
  }

  public TableIdentifier requireTable(TableName name) {
    return requireTable(name.parts());
  }

  public StoredTable load(TableIdentifier table) {
    try {
      StoredTable stored = backend.loggedIn(() -> backend.load(table));
      return backend
          .readOnlyReason()
          .or(() -> whyNot(CatalogAbility.COMMIT))
          .map(stored::readOnly)
          .orElse(stored);
    } catch (NoSuchTableException e) {
      throw noSuchTable(table.toString());
    } catch (RuntimeException e) {
      throw ConnectionFailureKind.explain(tr("Cannot open %s", table), e);
    }
  }

  /** For creating, renaming and dropping. Refused while locked, and for a single table. */
  public Catalog writableCatalog() {
    requireUnlocked();
    whyNoNewTables()
        .ifPresent(
            reason -> {
              throw new SeracException(reason);
            });
    return backend.catalog();
  }

  /** Why nothing can be created, renamed or dropped here even when unlocked, if that is so. */
  public Optional<String> whyNoNewTables() {
    return onlyTable().isPresent()
        ? Optional.of(
            tr(
                "%s is a single table. Open its warehouse or catalog to create, rename or drop tables.",
                spec.name()))
        : backend.readOnlyReason().map(reason -> tr("%s is read-only. %s", spec.name(), reason));
  }

  /** Why the catalog cannot do this, if it cannot. It is not asked, so this never waits. */
  public Optional<String> whyNot(CatalogAbility ability) {
    Optional<String> reason =
        switch (ability) {
          case CREATE_VIEW, REPLACE_VIEW, RENAME_VIEW, DROP_VIEW -> whyNoViews();
          case RENAME_TABLE ->
              Optional.of(
                      tr(
                          "A folder table's files record the folder's name. Copy the table instead."))
                  .filter(unused -> keepsFolders());
          case REGISTER_TABLE ->
              Optional.of(
                      tr(
                          "A folder has no list to register a table in. Register it in a catalog, such as the built-in lake."))
                  .filter(unused -> keepsFolders());
          default -> Optional.empty();
        };
    return reason.or(() -> backend.whyNot(ability));
  }

  /** Why a namespace with this many levels cannot be created here, if it cannot. */
  public Optional<String> whyNoNamespaceAt(int depth) {
    return whyNot(CatalogAbility.CREATE_NAMESPACE)
        .or(() -> whyNot(CatalogAbility.NEST_NAMESPACES).filter(unused -> depth > 1));
  }

  /** Why tables cannot be renamed here, if they cannot. */
  public Optional<String> whyNoRenaming() {
    return whyNot(CatalogAbility.RENAME_TABLE);
  }

  /**
   * The table, freshly loaded, for committing to. Refused while locked or when it has another
   * owner.
   */
  public BaseTable writableTable(TableIdentifier table) {
    load(table)
        .readOnlyReason()
        .ifPresent(
            reason -> {
              throw new SeracException(tr("%s is read-only here. %s", table, reason));
            });
    requireUnlocked();
    try {
      return (BaseTable) backend.loggedIn(() -> backend.catalog().loadTable(table));
    } catch (RuntimeException e) {
      throw ConnectionFailureKind.explain(tr("Cannot open %s", table), e);
    }
  }

  private void requireUnlocked() {
    if (!unlocked) {
      throw new SeracException(
          tr(
              "%s is read-only. Unlock it in the window, or pass --write on the command line.",
              spec.name()));
    }
  }

  private SeracException noSuchTable(String name) {
    String hint =
        onlyTable()
            .map(only -> tr(" Its one table is called %s, or t.", Sql.name(only.name())))
            .orElse("");
    return new SeracException(tr("There is no table %s in %s.%s", name, spec.name(), hint));
  }

  @Override
  public void close() {
    try {
      backend.close();
    } catch (IOException e) {
      throw SeracException.wrap(tr("Cannot close %s", spec.name()), e);
    }
  }

  /** As {@link #findNamespace}, but a missing namespace is an error. */
  public Namespace requireNamespace(List<String> names) {
    return findNamespace(names)
        .orElseThrow(
            () ->
                new SeracException(
                    tr(
                        "There is no namespace %s in %s. Create it with CREATE NAMESPACE.",
                        Sql.path(names), spec.name())));
  }

  public Map<String, String> namespaceProperties(Namespace namespace) {
    return backend.loggedIn(
        () -> ((SupportsNamespaces) backend.catalog()).loadNamespaceMetadata(namespace));
  }

  /** Refuses a table with branches or tags where the catalog would accept and then drop them. */
  public void requireKeepsRefs(TableMetadata table) {
    if (!Set.of(SnapshotRef.MAIN_BRANCH).containsAll(table.refs().keySet())) {
      requireKeepsHistory();
    }
  }

  public void requireKeepsHistory() {
    whyNot(CatalogAbility.KEEP_HISTORY)
        .ifPresent(
            reason -> {
              throw new SeracException(reason);
            });
  }

  /** Whether tables are plain folders here, rather than entries of a catalog. */
  public boolean keepsFolders() {
    return backend.catalog() instanceof FolderCatalog;
  }

  /** The folder that a table of this name has or would have, where tables are folders. */
  public TableFolder folder(TableIdentifier table) {
    return ((FolderCatalog) backend.catalog()).folder(table);
  }

  /** Every file in a folder table's folder, but for those behind a link or in another table. */
  public List<String> folderContents(TableIdentifier table) {
    return folder(table).files();
  }

  /** The tables that were moved aside, where tables are folders. */
  DroppedFolders droppedFolders() {
    return ((FolderCatalog) backend.catalog()).dropped();
  }

  /** As {@link #droppedFolders}, for moving them. Refused while locked. */
  public DroppedFolders writableDroppedFolders() {
    return ((FolderCatalog) writableCatalog()).dropped();
  }

  /**
   * @param copyOf the key of the original, for a copy with history
   * @throws SeracException when the table's folder holds other files, or is a namespace
   */
  public NewTableLocation newTableLocation(TableIdentifier table, Optional<String> copyOf) {
    return withStorage(
        storage -> NewTableLocation.choose(backend.catalog(), table, copyOf, storage));
  }

  /** As {@link Catalog#buildTable}, in a folder that holds nobody else's files. */
  public Catalog.TableBuilder newTable(TableIdentifier table, Schema schema) {
    return newTable(table, schema, Optional.empty());
  }

  public Catalog.TableBuilder newTable(
      TableIdentifier table, Schema schema, Optional<String> copyOf) {
    Catalog catalog = writableCatalog();
    Catalog.TableBuilder builder = catalog.buildTable(table, schema);
    newTableLocation(table, copyOf).elsewhere().ifPresent(builder::withLocation);
    if (catalog instanceof FolderCatalog folders) {
      folders.reserve(table);
    }
    return builder;
  }

  /** Refuses a folder that the user names for a new table, when it holds files. */
  public void requireFreeFolder(TableIdentifier table, String folder) {
    withStorage(
        storage -> {
          NewTableLocation.requireFree(
              backend.catalog(),
              table,
              folder,
              Optional.of(storage).filter(unused -> !reliesOnVendedKeys(folder)));
          return folder;
        });
  }

  /** As {@link #newTable}, in a folder that the user names. */
  public Catalog.TableBuilder newTableIn(String folder, TableIdentifier table, Schema schema) {
    requireFreeFolder(table, folder);
    return writableCatalog().buildTable(table, schema).withLocation(folder);
  }

  /** Clears what is left of a purged folder table, which would otherwise look like a namespace. */
  public void removeEmptyFolders(TableIdentifier table) {
    if (writableCatalog() instanceof FolderCatalog folders) {
      folders.folder(table).removeEmptyFolders();
    }
  }

  public StoredView loadView(TableIdentifier view) {
    try {
      return backend.loggedIn(() -> backend.loadView(view));
    } catch (RuntimeException e) {
      throw ConnectionFailureKind.explain(tr("Cannot open the view %s", view), e);
    }
  }

  /** Why existing tables cannot be registered here, if they cannot. */
  public Optional<String> whyNoRegistering() {
    return whyNot(CatalogAbility.REGISTER_TABLE);
  }

  /**
   * Reads a metadata file with this connection's storage settings. Empty for a file in a cloud when
   * the connection has no keys, and relies on those that a REST catalog hands out for its own
   * tables.
   */
  public Optional<LooseTable> inspect(String metadataFile) {
    if (reliesOnVendedKeys(metadataFile)) {
      return Optional.empty();
    }
    return Optional.of(withStorage(storage -> LooseTable.read(metadataFile, storage)));
  }

  /** The current metadata file of the table in a folder, which need not be in this catalog. */
  public Optional<String> findMetadata(String folder) {
    return withStorage(storage -> LooseTable.findMetadata(folder, storage));
  }

  private boolean reliesOnVendedKeys(String location) {
    return ConnectionKind.of(spec.place()) == ConnectionKind.REST
        && ResolvingStorage.lacksLogin(location, properties);
  }

  private <T> T withStorage(Function<Storage, T> read) {
    try (Storage storage =
        new ResolvingStorage(
            backend instanceof GlueBackend glue ? glue.storage().properties() : properties)) {
      return read.apply(storage);
    }
  }
}
