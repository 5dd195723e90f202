package serac.core.table;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import serac.core.SeracException;

/**
 * A table at one point in its history.
 *
 * @param snapshot empty when nothing has been committed to main
 * @param schema the schema that this point is read with
 */
public record TableState(OpenTable table, At at, Optional<Snapshot> snapshot, Schema schema) {
  /** The snapshot's data and delete manifests. Reads the manifest list on first use. */
  public List<ManifestFile> manifests() {
    if (snapshot.isEmpty()) {
      return List.of();
    }
    try {
      return snapshot.get().allManifests(table.files());
    } catch (RuntimeException e) {
      throw SeracException.wrap(
          "Cannot read the manifest list %s of snapshot %d"
              .formatted(snapshot.get().manifestListLocation(), snapshot.get().snapshotId()),
          e);
    }
  }
}
