package serac.core.table;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;

/**
 * A table at one point in its history.
 *
 * @param snapshot empty when nothing has been committed to main
 * @param schema the schema that this point is read with
 */
public record TableState(OpenTable table, At at, Optional<Snapshot> snapshot, Schema schema) {
  /** The snapshot's data and delete manifests. Reads the manifest list on first use. */
  public List<ManifestFile> manifests() {
    return snapshot.map(each -> ManifestLists.read(each, table.files())).orElse(List.of());
  }
}
