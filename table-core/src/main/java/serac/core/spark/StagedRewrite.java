package serac.core.spark;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import serac.core.Progress;
import serac.core.change.Draft;
import serac.core.change.Workspace;
import serac.core.filter.Filter;
import serac.core.maintain.DanglingDeletes;
import serac.core.scan.LiveFile;
import serac.core.scan.TableReader;
import serac.core.table.At;
import serac.core.table.OpenTable;
import serac.core.table.TableState;
import serac.core.write.FileReplacement;

/** Publishes a staged compaction, also when its destination has moved on. */
final class StagedRewrite {
  private StagedRewrite() {}

  static Consumer<Draft> of(
      OpenTable table, Staged staged, Workspace workspace, Progress progress) {
    List<Snapshot> commits = staged.commits(table.metadata());
    if (commits.isEmpty()) {
      return draft -> {};
    }
    TableState head = table.at(new At.Ref(staged.destination()));
    TableState base =
        new TableState(
            table, head.at(), Optional.of(table.metadata().snapshot(staged.base())), head.schema());
    List<DataFile> added = new ArrayList<>();

    Set<String> removed = new HashSet<>();
    for (Snapshot commit : commits) {
      SnapshotChanges changes =
          SnapshotChanges.builderFor(table.iceberg()).snapshot(commit).build();
      changes.addedDataFiles().forEach(added::add);
      changes.removedDataFiles().forEach(file -> removed.add(file.location()));
    }
    List<LiveFile> all = workspace.planner().scan(base, Filter.NONE, progress).files();
    List<LiveFile> gone = all.stream().filter(file -> removed.contains(file.location())).toList();
    List<DeleteFile> needless =
        DanglingDeletes.of(
            new TableReader(base, progress),
            all.stream().filter(file -> !removed.contains(file.location())).toList(),
            progress);
    added.removeIf(file -> removed.contains(file.location()));
    return draft -> {
      if (Staged.isAt(draft.base(), staged.destination(), staged.base())) {
        draft.table().manageSnapshots().replaceBranch(staged.destination(), staged.head()).commit();
        return;
      }
      new FileReplacement(base, gone, needless).applyTo(draft, added, Map.of());
      // An expiry could take the files that these snapshots added for theirs alone.
      draft.edit(next -> next.removeSnapshots(commits.stream().map(Snapshot::snapshotId).toList()));
    };
  }
}
