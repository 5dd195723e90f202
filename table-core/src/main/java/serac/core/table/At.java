package serac.core.table;

import java.time.Instant;
import org.apache.iceberg.SnapshotRef;

/** A point in a table's history. */
public sealed interface At {
  At MAIN = new Ref(SnapshotRef.MAIN_BRANCH);

  /** A branch or a tag. */
  record Ref(String name) implements At {}

  record SnapshotId(long id) implements At {}

  /** Whatever was current on main at this time. */
  record Time(Instant time) implements At {}
}
