package serac.core.write;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.PropertyUtil;
import serac.core.change.Draft;
import serac.core.change.StaleReviewException;
import serac.core.scan.LiveFile;
import serac.core.table.ColumnPath;
import serac.core.table.TableState;

/**
 * Swaps files of a branch for others that hold the same rows, keeping whatever was committed since.
 *
 * @param read the branch, at the snapshot whose rows the new files hold
 * @param deletes the delete files that apply to nothing once the data files are gone
 */
public record FileReplacement(TableState read, List<LiveFile> files, List<DeleteFile> deletes) {
  /**
   * Adds the snapshot to the draft.
   *
   * @throws StaleReviewException when a later commit has touched the rows or files
   */
  public void applyTo(Draft draft, List<DataFile> added, Map<String, String> summary) {
    Conflicts.requireWritable(read, draft.base());
    Conflicts.requireSameHistory(read, draft.metadata());
    requireNoColumnCameBack(draft.schema());
    String branch = RowTarget.branchOf(read);
    Snapshot start = read.snapshot().orElseThrow();
    // With the old sequence number, equality deletes that came since still apply to these rows.
    RewriteFiles rewrite =
        draft
            .table()
            .newRewrite()
            .validateFromSnapshot(start.snapshotId())
            .dataSequenceNumber(start.sequenceNumber());
    files.forEach(
        file ->
            rewrite.deleteFile(
                file.toDataFile(read.table().metadata().spec(file.partition().specId()))));
    deletes.forEach(rewrite::deleteFile);
    added.forEach(rewrite::addFile);
    summary.forEach(rewrite::set);
    try {
      rewrite.toBranch(branch).commit();
    } catch (ValidationException e) {
      throw Conflicts.stale(
          read,
          "a later commit to %s changed or deleted rows in the files that were rewritten"
              .formatted(branch),
          e);
    }
    // The library drops deletes older than every file that stays, and overlooks the files just
    // added.
    if (PropertyUtil.propertyAsLong(
            draft.table().snapshot(branch).summary(), SnapshotSummary.REMOVED_DELETE_FILES_PROP, 0)
        > deletes.size()) {
      throw new StaleReviewException(
          read.table().sqlName(),
          "a later commit to %s deleted rows that were rewritten".formatted(branch));
    }
  }

  /** The new files lack the values of a column that was dropped when they were written. */
  private void requireNoColumnCameBack(Schema now) {
    for (int id : TypeUtil.indexById(now.asStruct()).keySet()) {
      if (read.schema().findField(id) == null && id <= read.table().metadata().lastColumnId()) {
        throw new StaleReviewException(
            read.table().sqlName(),
            "column %s has been restored".formatted(ColumnPath.of(now, id).toSql()));
      }
    }
  }
}
