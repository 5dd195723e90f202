package serac.core.table.history;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Follows parents, as far as they have not expired. */
public final class Ancestry {
  private Ancestry() {}

  /** The snapshot's id and those of its ancestors, newest first. */
  public static Set<Long> of(TableMetadata metadata, long snapshotId) {
    Set<Long> ids = new LinkedHashSet<>();
    addUntilKnown(metadata, snapshotId, ids);
    return ids;
  }

  /** Whether the snapshot is the head or one of its ancestors. It looks no further than it must. */
  public static boolean leadsTo(TableMetadata metadata, long head, long snapshotId) {
    Snapshot wanted = metadata.snapshot(snapshotId);
    Snapshot at = metadata.snapshot(head);
    // Damaged metadata may hold a cycle.
    for (int left = metadata.snapshots().size();
        left > 0 && wanted != null && at != null && at.sequenceNumber() >= wanted.sequenceNumber();
        left--) {
      if (at.snapshotId() == snapshotId) {
        return true;
      }
      at = at.parentId() == null ? null : metadata.snapshot(at.parentId());
    }
    return false;
  }

  /** The snapshots that some branch or tag leads to. */
  public static Set<Long> reachable(TableMetadata metadata) {
    Set<Long> ids = new HashSet<>();
    metadata.refs().values().forEach(ref -> addUntilKnown(metadata, ref.snapshotId(), ids));
    return ids;
  }

  private static void addUntilKnown(TableMetadata metadata, long snapshotId, Set<Long> ids) {
    Snapshot snapshot = metadata.snapshot(snapshotId);
    while (snapshot != null && ids.add(snapshot.snapshotId())) {
      snapshot = snapshot.parentId() == null ? null : metadata.snapshot(snapshot.parentId());
    }
  }
}
