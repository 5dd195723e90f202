package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import serac.core.storage.Locations;
import serac.core.storage.MetadataFiles;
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

  /** Deletes only the metadata files, the current one last, so that no older version ever shows. */
  @Override
  public boolean dropTable(TableIdentifier table, boolean purge) {
    String folder = defaultWarehouseLocation(table);
    Optional<String> current = MetadataFolder.of(folder, storage).currentFile();
    storage.list(folder + "/metadata").stream()
        .map(Storage.Entry::name)
        .filter(MetadataFiles::isMetadataFile)
        .map(name -> folder + "/metadata/" + name)
        .sorted(Comparator.comparing(file -> current.equals(Optional.of(file))))
        .forEach(storage::deleteFile);
    return current.isPresent();
  }

  List<String> contents(TableIdentifier table) {
    return foldersIn(defaultWarehouseLocation(table))
        .flatMap(
            folder ->
                storage.list(folder).stream()
                    .filter(entry -> !entry.folder())
                    .map(entry -> folder + "/" + entry.name()))
        .sorted()
        .toList();
  }

  void removeEmptyFolders(TableIdentifier table) {
    foldersIn(defaultWarehouseLocation(table)).toList().forEach(storage::deleteEmptyFolder);
  }

  /** The folder and those in it, deepest first. */
  private Stream<String> foldersIn(String folder) {
    return Stream.concat(
        storage.list(folder).stream()
            .filter(Storage.Entry::folder)
            .map(entry -> folder + "/" + entry.name())
            .filter(
                inner ->
                    !MetadataFolder.isTable(inner, storage)
                        && !(Locations.isLocal(inner)
                            && Files.isSymbolicLink(Locations.toPath(inner))))
            .flatMap(this::foldersIn),
        Stream.of(folder));
  }

  @Override
  public void renameTable(TableIdentifier from, TableIdentifier to) {
    throw new SeracException(
        tr(
            "%s is a folder table, whose files record the folder's name. Copy it with CREATE TABLE … AS SELECT instead.",
            from));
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
    return new SeracException(tr("A namespace that is a folder cannot hold properties."));
  }

  private String folder(Namespace namespace) {
    return Stream.of(namespace.levels()).reduce(root, FolderCatalog::child);
  }

  private static String child(String folder, String name) {
    if (UNSAFE_NAME.matcher(name).find()) {
      throw new SeracException(
          tr("\"%s\" cannot name a folder: leave out slashes and a leading dot.", name));
    }
    return folder + "/" + name;
  }
}
