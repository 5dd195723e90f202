package serac.app.table.history;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;
import serac.app.model.TableContext;
import serac.app.ui.task.Loader;
import serac.core.Progress;
import serac.core.change.timeline.MetadataEvent;
import serac.core.change.timeline.MetadataLog;
import serac.core.change.timeline.Timeline;
import serac.core.change.timeline.TimelineEntry;
import serac.core.change.timeline.TimelineFilter;
import serac.core.table.OpenTable;
import serac.core.table.history.SnapshotGraph;

/**
 * The timeline of a table. Its snapshots show at once; the other changes need the metadata log, and
 * join them when that has been read.
 */
final class HistoryViewModel {
  /**
   * What follows from the snapshots alone.
   *
   * @param leads by the name of the branch
   * @param writers all that the snapshots name, in order
   */
  record Snapshots(SnapshotGraph graph, Map<String, BranchLead> leads, List<String> writers) {
    static Snapshots of(TableMetadata table) {
      CompletableFuture<List<String>> writers =
          CompletableFuture.supplyAsync(() -> TimelineFilter.writers(table.snapshots()));
      SnapshotGraph graph = SnapshotGraph.of(table);
      return new Snapshots(graph, BranchLead.ofAll(table, graph), writers.join());
    }
  }

  /** {@code entries} are those that the filter keeps. */
  record Shown(
      OpenTable table,
      Snapshots snapshots,
      List<MetadataEvent> events,
      Timeline whole,
      List<TimelineEntry> entries,
      boolean filtered) {}

  private final TableContext table;
  private final MetadataLog log = new MetadataLog();
  private final Loader<Shown> shown;
  private final Loader<MetadataLog.Changes> changes;

  private TimelineFilter filter =
      new TimelineFilter(
          "", Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
  private boolean wholeLog;

  /** Of the newest load. A drawing that overtakes another waits for the same work. */
  private final Map<OpenTable, Snapshots> drawn = new ConcurrentHashMap<>();

  HistoryViewModel(TableContext table) {
    this.table = table;
    shown = table.background().loader(tr("Drawing the history"));
    changes = table.background().loader(tr("Reading the metadata log"));

    changes.onValue(read -> shown.load(drawing()));
  }

  Loader<Shown> shown() {
    return shown;
  }

  Loader<MetadataLog.Changes> changes() {
    return changes;
  }

  void reload() {
    OpenTable open = table.table();
    shown.load(drawing());

    changes.load(
        wholeLog ? progress -> log.all(open, progress) : progress -> log.recent(open, progress));
  }

  void readWholeLog() {
    wholeLog = true;
    reload();
  }

  void filter(TimelineFilter wanted) {
    filter = wanted;
    shown.loadSoon(drawing());
  }

  private Function<Progress, Shown> drawing() {
    OpenTable open = table.table();
    TimelineFilter wanted = filter;
    List<MetadataEvent> events =
        changes.value().get().map(MetadataLog.Changes::events).orElse(List.of());
    Optional<Shown> last = shown.value().get().filter(earlier -> earlier.table().equals(open));
    return progress -> {
      drawn.keySet().retainAll(Set.of(open));
      Snapshots snapshots = drawn.computeIfAbsent(open, unused -> Snapshots.of(open.metadata()));
      Timeline whole =
          last.filter(earlier -> earlier.events().equals(events))
              .map(Shown::whole)
              .orElseGet(() -> Timeline.of(snapshots.graph(), events));
      return new Shown(open, snapshots, events, whole, wanted.applyTo(whole), !wanted.keepsAll());
    };
  }
}
