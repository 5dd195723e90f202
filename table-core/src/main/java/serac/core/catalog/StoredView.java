package serac.core.catalog;

import static java.util.Objects.requireNonNull;
import static serac.core.text.Messages.tr;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.view.BaseView;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;
import serac.core.SeracException;
import serac.core.storage.MetadataFiles;

/**
 * A view as it was when it was loaded.
 *
 * @param catalogName what the catalog calls itself, as SQL in other engines may
 * @param readOnlyReason why the view cannot be changed here even when unlocked, and what to do
 */
public record StoredView(
    ViewMetadata metadata, String catalogName, Optional<String> readOnlyReason) {
  static StoredView load(Catalog catalog, TableIdentifier view) {
    return new StoredView(
        ((BaseView) ((ViewCatalog) catalog).loadView(view)).operations().current(),
        catalog.name(),
        Optional.empty());
  }

  /** Reads {@code file}, which is a copy if the catalog records another location. */
  static StoredView read(InputFile file, boolean copy, String catalogName) {
    JsonNode json = MetadataFiles.readJson(file);
    try {
      ViewMetadata metadata = ViewMetadataParser.fromJson(file.location(), json);
      requireNonNull(metadata.schema());
      return new StoredView(
          metadata,
          catalogName,
          copy
              ? Optional.of(
                  tr(
                      "It was moved or copied from %s, and a commit here would change the original. Open the original.",
                      metadata.location()))
              : Optional.empty());
    } catch (RuntimeException e) {
      throw SeracException.wrap(tr("%s is not valid Iceberg view metadata", file.location()), e);
    }
  }
}
