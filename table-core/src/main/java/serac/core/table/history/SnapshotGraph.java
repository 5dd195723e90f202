package serac.core.table.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;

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
    /** Only a merge leads to it, as after its branch was merged and dropped. */
    MERGED,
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
   * @param mergeLane the lane that leads down to a merge's second parent, unless that has expired
   * @param parents the ids of its parent and of a merge's second one, unless they have expired
   * @param refs the branches and tags at it, main first
   */
  public record Row(
      Snapshot snapshot,
      int lane,
      BitSet arriving,
      BitSet passing,
      Parent parent,
      OptionalInt mergeLane,
      Standing standing,
      List<Long> parents,
      List<String> refs) {}

  public static SnapshotGraph of(TableMetadata metadata) {
    NumberedSnapshots snapshots = new NumberedSnapshots(metadata.snapshots());
    int[] order = snapshots.newestFirst();
    BitSet main = new BitSet();
    if (metadata.currentSnapshot() != null) {
      snapshots.addAncestry(snapshots.numberOf(metadata.currentSnapshot().snapshotId()), main);
    }
    IntFunction<Standing> standings = standings(metadata, snapshots, order, main);
    Map<Integer, List<String>> refs =
        metadata.refs().keySet().stream()
            .sorted(refOrder(metadata))
            .collect(groupingBy(name -> snapshots.numberOf(metadata.ref(name).snapshotId())));
    // For each snapshot, the lanes that lead down to it.
    BitSet[] awaited = new BitSet[order.length];
    Arrays.setAll(awaited, number -> new BitSet());
    BitSet busy = new BitSet();
    List<Row> rows = new ArrayList<>(order.length);
    int lanes = 1;
    for (int number : order) {
      BitSet arriving = awaited[number];
      int lane =
          main.get(number)
              ? 0
              : arriving.isEmpty()
                  ? busy.nextClearBit(main.isEmpty() ? 0 : 1)
                  : arriving.nextSetBit(0);
      busy.andNot(arriving);
      Parent parent = parentOf(snapshots, number);
      BitSet passing = (BitSet) busy.clone();
      if (parent == Parent.PRESENT) {
        busy.set(lane);
        awaited[snapshots.parent(number)].set(lane);
      }
      OptionalInt mergeLane = OptionalInt.empty();
      if (snapshots.mergeSource(number) != NumberedSnapshots.NONE) {
        BitSet toSource = awaited[snapshots.mergeSource(number)];
        if (toSource.isEmpty()) {
          toSource.set(busy.nextClearBit(1));
          busy.or(toSource);
        }
        mergeLane = OptionalInt.of(toSource.nextSetBit(0));
      }
      rows.add(
          new Row(
              snapshots.get(number),
              lane,
              arriving,
              passing,
              parent,
              mergeLane,
              standings.apply(number),
              snapshots.parentIds(number),
              refs.getOrDefault(number, List.of())));
      lanes = Math.max(lanes, Math.max(lane, mergeLane.orElse(0)) + 1);
    }
    return new SnapshotGraph(rows, lanes);
  }

  /** Main, then the other branches, then the tags. */
  public static Comparator<String> refOrder(TableMetadata metadata) {
    return Comparator.comparing((String name) -> !name.equals(SnapshotRef.MAIN_BRANCH))
        .thenComparing(name -> metadata.ref(name).isTag())
        .thenComparing(name -> name);
  }

  private static Parent parentOf(NumberedSnapshots snapshots, int number) {
    return snapshots.parent(number) != NumberedSnapshots.NONE
        ? Parent.PRESENT
        : snapshots.get(number).parentId() == null ? Parent.NONE : Parent.EXPIRED;
  }

  private static IntFunction<Standing> standings(
      TableMetadata metadata, NumberedSnapshots snapshots, int[] order, BitSet main) {
    BitSet reachable = new BitSet();
    for (SnapshotRef ref : metadata.refs().values()) {
      snapshots.addAncestry(snapshots.numberOf(ref.snapshotId()), reachable);
    }
    if (reachable.cardinality() == order.length) {
      return number -> Standing.ON_REF;
    }
    BitSet throughMerges = (BitSet) reachable.clone();
    for (int number : order) {
      if (throughMerges.get(number)) {
        snapshots.addAncestry(snapshots.mergeSource(number), throughMerges);
      }
    }
    Set<Long> wasCurrent =
        metadata.snapshotLog().stream().map(HistoryEntry::snapshotId).collect(toSet());
    // Behind a gap that expiry left, a snapshot may well be one of main's ancestors.
    long gap =
        main.stream()
            .filter(number -> parentOf(snapshots, number) == Parent.EXPIRED)
            .mapToLong(number -> snapshots.get(number).timestampMillis())
            .findAny()
            .orElse(Long.MIN_VALUE);
    return number -> {
      Snapshot snapshot = snapshots.get(number);
      if (reachable.get(number)) {
        return Standing.ON_REF;
      } else if (throughMerges.get(number)) {
        return Standing.MERGED;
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
