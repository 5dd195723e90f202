package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.util.Optional;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import serac.core.storage.Locations;
import serac.core.storage.Storage;

/** One version of one table, opened by its metadata file. */
record MetadataFileBackend(String file, Storage storage) implements Backend {
  @Override
  public Catalog catalog() {
    return new FolderCatalog(Locations.parent(folder()), storage);
  }

  @Override
  public Optional<TableIdentifier> onlyTable() {
    return Optional.of(TableIdentifier.of(Locations.fileName(folder())));
  }

  @Override
  public StoredTable load(TableIdentifier table) {
    return StoredTable.inFolder(folder(), file, storage)
        .readOnly(
            tr(
                "It was opened by one metadata file, which need not be the current one. Open its folder or catalog to change it."));
  }

  private String folder() {
    String parent = Locations.parent(file);
    return parent.endsWith("/metadata") ? Locations.parent(parent) : parent;
  }

  @Override
  public void close() {
    storage.close();
  }
}
