package serac.core.catalog;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.BaseMetastoreCatalog;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import serac.core.SeracException;
import serac.core.storage.Storage;

/**
 * Tables as folders, laid out as Iceberg's Hadoop catalog does. That class is not used because it
 * loses racing commits on local disks, needs native tools on Windows, and deletes on every drop.
 */
final class FolderCatalog extends BaseMetastoreCatalog implements SupportsNamespaces {
  private static final Pattern UNSAFE_NAME = Pattern.compile("^$|^\\.|[/\\\\\\p{Cntrl}]");

  private final String root;
  private final Storage storage;

  FolderCatalog(String root, Storage storage) {
    this.root = root;
    this.storage = storage;
  }

  static List<Storage.Entry> visible(List<Storage.Entry> entries) {
    return entries.stream().filter(entry -> !UNSAFE_NAME.matcher(entry.name()).find()).toList();
  }

  @Override
  public String name() {
    return "folder";
  }

  @Override
  protected TableOperations newTableOps(TableIdentifier table) {
    return new FolderTableOperations(defaultWarehouseLocation(table), storage);
  }

  @Override
  protected String defaultWarehouseLocation(TableIdentifier table) {
    return child(folder(table.namespace()), table.name());
  }

  @Override
  public List<TableIdentifier> listTables(Namespace namespace) {
    return children(namespace, true).map(name -> TableIdentifier.of(namespace, name)).toList();
  }

  @Override
  public List<Namespace> listNamespaces(Namespace parent) {
    return children(parent, false)
        .map(
            name ->
                Namespace.of(
                    Stream.concat(Stream.of(parent.levels()), Stream.of(name))
                        .toArray(String[]::new)))
        .toList();
  }

  private Stream<String> children(Namespace namespace, boolean tables) {
    String folder = folder(namespace);
    return visible(storage.list(folder)).stream()
        .filter(Storage.Entry::folder)
        .map(Storage.Entry::name)
        .filter(name -> MetadataFolder.isTable(child(folder, name), storage) == tables);
  }

  /** A folder table is its files, so it cannot be dropped while they stay. */
  @Override
  public boolean dropTable(TableIdentifier table, boolean purge) {
    throw new SeracException(
        table
            + " is a folder table, which exists as long as its files do. Drop it with PURGE to delete them.");
  }

  @Override
  public void renameTable(TableIdentifier from, TableIdentifier to) {
    throw new SeracException(
        from
            + " is a folder table, whose files record the folder's name. Copy it with CREATE TABLE … AS SELECT instead.");
  }

  @Override
  public void createNamespace(Namespace namespace, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      throw noProperties();
    }
    if (storage.isFolder(folder(namespace))) {
      throw new AlreadyExistsException("Namespace already exists: %s", namespace);
    }
    storage.createFolder(folder(namespace));
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(Namespace namespace) {
    String folder = folder(namespace);
    if (!storage.isFolder(folder) || MetadataFolder.isTable(folder, storage)) {
      throw new NoSuchNamespaceException("Namespace does not exist: %s", namespace);
    }
    return Map.of("location", folder);
  }

  @Override
  public boolean dropNamespace(Namespace namespace) {
    if (namespace.isEmpty() || !namespaceExists(namespace)) {
      return false;
    }
    if (!storage.deleteEmptyFolder(folder(namespace))) {
      throw new NamespaceNotEmptyException("Namespace %s is not empty", namespace);
    }
    return true;
  }

  @Override
  public boolean setProperties(Namespace namespace, Map<String, String> properties) {
    throw noProperties();
  }

  @Override
  public boolean removeProperties(Namespace namespace, Set<String> properties) {
    throw noProperties();
  }

  private static SeracException noProperties() {
    return new SeracException("A namespace that is a folder cannot hold properties.");
  }

  private String folder(Namespace namespace) {
    return Stream.of(namespace.levels()).reduce(root, FolderCatalog::child);
  }

  private static String child(String folder, String name) {
    if (UNSAFE_NAME.matcher(name).find()) {
      throw new SeracException(
          "\"%s\" cannot name a folder: leave out slashes and a leading dot.".formatted(name));
    }
    return folder + "/" + name;
  }
}
