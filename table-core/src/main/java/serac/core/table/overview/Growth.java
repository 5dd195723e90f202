package serac.core.table.overview;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import serac.core.table.TableState;

/**
 * How a table grew along one snapshot's ancestry, from the totals that writers recorded.
 *
 * @param points oldest first
 * @param snapshots the length of the ancestry, including snapshots without a point
 */
public record Growth(List<Point> points, int snapshots) {
  /** The table after one commit. Rows are counted before deletes. */
  public record Point(
      long snapshotId, Instant time, long rows, OptionalLong bytes, OptionalLong files) {}

  public static Growth of(TableState state) {
    List<Point> points = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    Snapshot snapshot = state.snapshot().orElse(null);
    while (snapshot != null && seen.add(snapshot.snapshotId())) {
      point(snapshot).ifPresent(points::add);
      Long parent = snapshot.parentId();
      snapshot = parent == null ? null : state.table().metadata().snapshot(parent);
    }
    Collections.reverse(points);
    return new Growth(List.copyOf(points), seen.size());
  }

  /** How many snapshots are left out because their writer recorded no row total. */
  public int unrecorded() {
    return snapshots - points.size();
  }

  /** At most {@code limit} evenly spaced points, the first and the last among them. */
  public List<Point> thinned(int limit) {
    return points.size() <= limit
        ? points
        : IntStream.range(0, limit)
            .mapToObj(i -> points.get((int) ((long) i * (points.size() - 1) / (limit - 1))))
            .toList();
  }

  private static Optional<Point> point(Snapshot snapshot) {
    return TableTotals.summaryNumber(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP).stream()
        .mapToObj(
            rows ->
                new Point(
                    snapshot.snapshotId(),
                    Instant.ofEpochMilli(snapshot.timestampMillis()),
                    rows,
                    TableTotals.summaryNumber(snapshot, SnapshotSummary.TOTAL_FILE_SIZE_PROP),
                    TableTotals.summaryNumber(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP)))
        .findFirst();
  }
}
