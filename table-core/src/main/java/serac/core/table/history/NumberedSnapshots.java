package serac.core.table.history;

import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;
import serac.core.SeracException;

/** Snapshots and their parents by position, so that a long history is walked without look-ups. */
final class NumberedSnapshots {
  /** The number of a snapshot that has expired, or never was. */
  static final int NONE = -1;

  private static final Comparator<Snapshot> COMMIT_ORDER =
      Comparator.comparingLong(Snapshot::sequenceNumber)
          .thenComparingLong(Snapshot::timestampMillis);

  private final List<Snapshot> snapshots;
  private final Map<Long, Integer> numbers;
  private final int[] parents;
  private final int[] mergeSources;

  NumberedSnapshots(List<Snapshot> snapshots) {
    this.snapshots = snapshots;
    numbers = new HashMap<>(2 * snapshots.size());
    for (int number = 0; number < snapshots.size(); number++) {
      numbers.put(snapshots.get(number).snapshotId(), number);
    }
    parents = snapshots.stream().mapToInt(snapshot -> numberOf(snapshot.parentId())).toArray();
    mergeSources =
        snapshots.stream()
            .mapToInt(
                snapshot ->
                    new CommitSummary(snapshot)
                        .merge()
                        .map(merge -> numberOf(merge.sourceSnapshotId()))
                        .orElse(NONE))
            .toArray();
  }

  int numberOf(@Nullable Long id) {
    return numbers.getOrDefault(id, NONE);
  }

  Snapshot get(int number) {
    return snapshots.get(number);
  }

  int parent(int number) {
    return parents[number];
  }

  /** The second parent of a merge. */
  int mergeSource(int number) {
    return mergeSources[number];
  }

  /** Adds the snapshot and its ancestors by first parents, as far as one that is in the set. */
  void addAncestry(int head, BitSet found) {
    for (int at = head; at != NONE && !found.get(at); at = parents[at]) {
      found.set(at);
    }
  }

  /** By commit order, but a child always above its parents, whatever the writers' clocks said. */
  int[] newestFirst() {
    int last = parents.length - 1;
    if (IntStream.rangeClosed(0, last).allMatch(this::isInPlace)) {
      return IntStream.rangeClosed(0, last).map(number -> last - number).toArray();
    }
    int[] children = new int[parents.length];
    for (int number = 0; number < parents.length; number++) {
      for (int parent : both(number)) {
        children[parent]++;
      }
    }
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(Comparator.comparing(this::get, COMMIT_ORDER.reversed()));
    for (int number = 0; number < parents.length; number++) {
      if (children[number] == 0) {
        ready.add(number);
      }
    }
    List<Integer> sorted = new ArrayList<>(parents.length);
    for (Integer next = ready.poll(); next != null; next = ready.poll()) {
      sorted.add(next);
      for (int parent : both(next)) {
        if (--children[parent] == 0) {
          ready.add(parent);
        }
      }
    }
    if (sorted.size() < parents.length) {
      throw new SeracException(
          tr("The table's metadata is damaged: a snapshot is its own ancestor."));
    }
    return sorted.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Whether it is stored after all that are older, as writers usually do. */
  private boolean isInPlace(int number) {
    return Math.max(parents[number], mergeSources[number]) < number
        && (number == 0 || COMMIT_ORDER.compare(get(number - 1), get(number)) < 0);
  }

  /** The ids of its parent and of a merge's second one, unless they have expired. */
  List<Long> parentIds(int number) {
    int[] both = both(number);
    return switch (both.length) {
      case 0 -> List.of();
      case 1 -> List.of(get(both[0]).snapshotId());
      default -> List.of(get(both[0]).snapshotId(), get(both[1]).snapshotId());
    };
  }

  private int[] both(int number) {
    int parent = parents[number];
    int source = mergeSources[number];
    if (parent != NONE && source != NONE) {
      return new int[] {parent, source};
    }
    return parent == source ? new int[0] : new int[] {Math.max(parent, source)};
  }
}
