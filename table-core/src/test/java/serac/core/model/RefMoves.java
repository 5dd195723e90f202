package serac.core.model;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import serac.core.table.At;
import serac.core.testing.TestLake;

/** Random work with branches and tags. Each method changes the model and returns its statement. */
record RefMoves(Model model, Dice dice, TestLake lake) {
  private static final int MAX_REFS = 4;

  String any() {
    String branch = dice.pick(List.copyOf(model.branches.keySet()));
    Model.Version head = model.branches.get(branch);
    Snapshot snapshot = lake.open("t").at(new At.Ref(branch)).snapshot().orElseThrow();
    if (head.parent() != null && dice.oneIn(4)) {
      model.branches.put(branch, head.parent());
      return branch.equals("main")
          ? "CALL system.rollback_to_snapshot(table => 'db.t', snapshot_id => %d)"
              .formatted(snapshot.parentId())
          : "ALTER TABLE db.t REPLACE BRANCH %s AS OF VERSION %d"
              .formatted(branch, snapshot.parentId());
    }
    if (!branch.equals("main") && dice.oneIn(2)) {
      return publish(branch, head, snapshot);
    }
    if (model.branches.size() + model.tags.size() >= MAX_REFS) {
      return drop();
    }
    boolean tag = dice.oneIn(3);
    String name = "r" + model.next();
    (tag ? model.tags : model.branches).put(name, head);
    return "ALTER TABLE db.t CREATE %s %s AS OF VERSION %d"
        .formatted(tag ? "TAG" : "BRANCH", name, snapshot.snapshotId());
  }

  private String publish(String branch, Model.Version head, Snapshot snapshot) {
    Model.Version main = model.branches.put("main", head);
    return Stream.iterate(head, Objects::nonNull, Model.Version::parent)
            .anyMatch(version -> version.number() == main.number())
        ? "CALL system.fast_forward(table => 'db.t', branch => 'main', to => '%s')"
            .formatted(branch)
        : "CALL system.set_current_snapshot(table => 'db.t', snapshot_id => %d)"
            .formatted(snapshot.snapshotId());
  }

  private String drop() {
    String name =
        dice.pick(
            Stream.concat(model.branches.keySet().stream(), model.tags.keySet().stream())
                .filter(ref -> !ref.equals("main"))
                .toList());
    model.branches.remove(name);
    return "ALTER TABLE db.t DROP %s %s"
        .formatted(model.tags.remove(name) == null ? "BRANCH" : "TAG", name);
  }
}
