package serac.core.change.ref;

import java.util.Locale;
import org.apache.iceberg.SnapshotRef;

public enum RefKind {
  BRANCH,
  TAG;

  public static RefKind of(SnapshotRef ref) {
    return ref.isBranch() ? BRANCH : TAG;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
