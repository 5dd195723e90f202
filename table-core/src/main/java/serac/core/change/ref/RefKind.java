package serac.core.change.ref;

import static serac.core.text.Messages.tr;

import org.apache.iceberg.SnapshotRef;

public enum RefKind {
  BRANCH,
  TAG;

  public static RefKind of(SnapshotRef ref) {
    return ref.isBranch() ? BRANCH : TAG;
  }

  public String word() {
    return this == BRANCH ? tr("branch") : tr("tag");
  }
}
