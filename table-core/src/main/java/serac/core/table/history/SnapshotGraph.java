package serac.core.table.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import serac.core.SeracException;

/**
 * A table's snapshots in lanes, newest first. Each row says all that is needed to draw it alone.
 *
 * @param lanes how many lanes are in use at the widest point; main's ancestry is in lane 0
 */
public record SnapshotGraph(List<Row> rows, int lanes) {
  /** Why a snapshot is still in the table. */
  public enum Standing {
    /** A branch or tag leads to it. */
    ON_REF,
    /** It was current on main, which has since been moved off it. */
    ROLLED_BACK,
    /** It was written to be audited, and never published. */
    STAGED,
    /** Nothing leads to it, as after its branch was dropped. */
    UNREFERENCED
  }

  public enum Parent {
    NONE,
    PRESENT,
    EXPIRED
  }

  /**
   * One snapshot.
   *
   * @param arriving the lanes that come from above and end here, one for each child
   * @param passing the lanes that run past it
   * @param refs the branches and tags at it, main first
   */
  public record Row(
      Snapshot snapshot,
      int lane,
      BitSet arriving,
      BitSet passing,
      Parent parent,
      Standing standing,
      List<String> refs) {}

  public static SnapshotGraph of(TableMetadata metadata) {
    Set<Long> main =
        metadata.currentSnapshot() == null
            ? Set.of()
            : Ancestry.of(metadata, metadata.currentSnapshot().snapshotId());
    Function<Snapshot, Standing> standings = standings(metadata, main);
    Map<Long, List<String>> refs =
        metadata.refs().keySet().stream()
            .sorted(
                Comparator.comparing((String name) -> !name.equals(SnapshotRef.MAIN_BRANCH))
                    .thenComparing(name -> metadata.ref(name).isTag())
                    .thenComparing(name -> name))
            .collect(groupingBy(name -> metadata.ref(name).snapshotId()));
    Map<Long, BitSet> awaited = new HashMap<>();
    BitSet busy = new BitSet();
    List<Row> rows = new ArrayList<>();
    int lanes = 1;
    for (Snapshot snapshot : newestFirst(metadata)) {
      BitSet arriving = requireNonNullElse(awaited.remove(snapshot.snapshotId()), new BitSet());
      int lane =
          main.contains(snapshot.snapshotId())
              ? 0
              : arriving.isEmpty()
                  ? busy.nextClearBit(main.isEmpty() ? 0 : 1)
                  : arriving.nextSetBit(0);
      busy.andNot(arriving);
      Parent parent = parentOf(metadata, snapshot);
      rows.add(
          new Row(
              snapshot,
              lane,
              arriving,
              (BitSet) busy.clone(),
              parent,
              standings.apply(snapshot),
              refs.getOrDefault(snapshot.snapshotId(), List.of())));
      if (parent == Parent.PRESENT) {
        busy.set(lane);
        awaited.computeIfAbsent(snapshot.parentId(), id -> new BitSet()).set(lane);
      }
      lanes = Math.max(lanes, lane + 1);
    }
    return new SnapshotGraph(rows, lanes);
  }

  private static Parent parentOf(TableMetadata metadata, Snapshot snapshot) {
    return snapshot.parentId() == null
        ? Parent.NONE
        : metadata.snapshot(snapshot.parentId()) == null ? Parent.EXPIRED : Parent.PRESENT;
  }

  /** By commit order, but a child always above its parent, whatever the writers' clocks said. */
  private static List<Snapshot> newestFirst(TableMetadata metadata) {
    Map<Long, Integer> children = new HashMap<>();
    metadata.snapshots().stream()
        .filter(snapshot -> snapshot.parentId() != null)
        .forEach(snapshot -> children.merge(snapshot.parentId(), 1, Integer::sum));
    PriorityQueue<Snapshot> ready =
        new PriorityQueue<>(
            Comparator.comparingLong(Snapshot::sequenceNumber)
                .thenComparingLong(Snapshot::timestampMillis)
                .reversed());
    metadata.snapshots().stream()
        .filter(snapshot -> !children.containsKey(snapshot.snapshotId()))
        .forEach(ready::add);
    List<Snapshot> sorted = new ArrayList<>();
    for (Snapshot next = ready.poll(); next != null; next = ready.poll()) {
      sorted.add(next);
      if (parentOf(metadata, next) == Parent.PRESENT
          && children.merge(next.parentId(), -1, Integer::sum) == 0) {
        ready.add(metadata.snapshot(next.parentId()));
      }
    }
    if (sorted.size() < metadata.snapshots().size()) {
      throw new SeracException(
          tr("The table's metadata is damaged: a snapshot is its own ancestor."));
    }
    return sorted;
  }

  private static Function<Snapshot, Standing> standings(TableMetadata metadata, Set<Long> main) {
    Set<Long> reachable = Ancestry.reachable(metadata);
    Set<Long> wasCurrent =
        metadata.snapshotLog().stream().map(HistoryEntry::snapshotId).collect(toSet());
    // Behind a gap that expiry left, a snapshot may well be one of main's ancestors.
    long gap =
        main.stream()
            .map(metadata::snapshot)
            .filter(snapshot -> parentOf(metadata, snapshot) == Parent.EXPIRED)
            .mapToLong(Snapshot::timestampMillis)
            .findAny()
            .orElse(Long.MIN_VALUE);
    return snapshot -> {
      if (reachable.contains(snapshot.snapshotId())) {
        return Standing.ON_REF;
      } else if (wasCurrent.contains(snapshot.snapshotId())) {
        return snapshot.timestampMillis() >= gap ? Standing.ROLLED_BACK : Standing.UNREFERENCED;
      }
      return snapshot.summary() != null
              && snapshot.summary().containsKey(SnapshotSummary.STAGED_WAP_ID_PROP)
          ? Standing.STAGED
          : Standing.UNREFERENCED;
    };
  }
}
