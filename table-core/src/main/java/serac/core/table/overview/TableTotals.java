package serac.core.table.overview;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import serac.core.Progress;
import serac.core.table.TableState;
import serac.core.table.files.FileEntry;
import serac.core.table.files.ManifestEntries;

/**
 * What one snapshot holds.
 *
 * @param rows the rows in data files, before deletes are applied
 * @param bytes the size of data and delete files together
 * @param counted whether manifests were read because the writer recorded no totals
 */
public record TableTotals(
    long rows, long bytes, long dataFiles, long deleteFiles, boolean counted) {
  /** The totals in the snapshot's summary, or else those of its manifests. */
  public static TableTotals of(TableState state, Progress progress) {
    return state.snapshot().isEmpty()
        ? new TableTotals(0, 0, 0, 0, false)
        : recorded(state.snapshot().get()).orElseGet(() -> count(state, progress));
  }

  /** Whether a query may return fewer rows than {@link #rows}, because some are deleted. */
  public boolean rowsAreUpperBound() {
    return deleteFiles > 0;
  }

  static OptionalLong summaryNumber(Snapshot snapshot, String key) {
    String text = snapshot.summary() == null ? null : snapshot.summary().get(key);
    return text != null && text.matches("\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(text))
        : OptionalLong.empty();
  }

  private static Optional<TableTotals> recorded(Snapshot snapshot) {
    OptionalLong rows = summaryNumber(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP);
    OptionalLong bytes = summaryNumber(snapshot, SnapshotSummary.TOTAL_FILE_SIZE_PROP);
    OptionalLong files = summaryNumber(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP);
    OptionalLong deletes = summaryNumber(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP);
    if (Stream.of(rows, bytes, files, deletes).anyMatch(OptionalLong::isEmpty)) {
      return Optional.empty();
    }
    // Some writers fill in zeros instead of keeping count.
    return rows.getAsLong() == 0 || bytes.getAsLong() == 0 || files.getAsLong() == 0
        ? Optional.empty()
        : Optional.of(
            new TableTotals(
                rows.getAsLong(),
                bytes.getAsLong(),
                files.getAsLong(),
                deletes.getAsLong(),
                false));
  }

  static TableTotals count(TableState state, Progress progress) {
    long rows = 0;
    long bytes = 0;
    long dataFiles = 0;
    long deleteFiles = 0;
    List<ManifestFile> manifests = state.manifests();
    for (int i = 0; i < manifests.size(); i++) {
      progress.report(tr("Counting files"), i, manifests.size());
      for (FileEntry file : ManifestEntries.list(state.table(), manifests.get(i), progress)) {
        bytes += file.bytes();
        if (file.kind() == FileEntry.Kind.DATA) {
          rows += file.rows();
          dataFiles++;
        } else {
          deleteFiles++;
        }
      }
    }
    return new TableTotals(rows, bytes, dataFiles, deleteFiles, true);
  }
}
