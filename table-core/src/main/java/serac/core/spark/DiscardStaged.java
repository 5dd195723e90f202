package serac.core.spark;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Optional;
import serac.core.Progress;
import serac.core.change.AlterTable;
import serac.core.change.Change;
import serac.core.change.Dialect;
import serac.core.change.Proposal;
import serac.core.change.Workspace;
import serac.core.change.property.UnsetProperties;
import serac.core.change.ref.DropRef;
import serac.core.change.ref.RefKind;
import serac.core.maintain.Call;
import serac.core.table.OpenTable;
import serac.core.text.Sql;

/** Drops what Spark has staged. Its files go when their snapshots expire. */
public record DiscardStaged(List<String> table, String branch) implements Change {
  public DiscardStaged {
    table = List.copyOf(table);
  }

  @Override
  public String toSql() {
    return new Call(Dialect.SERAC, "discard_staged", table)
        .text("branch", Optional.of(branch))
        .toString();
  }

  @Override
  public Proposal prepare(Workspace workspace, Progress progress) {
    OpenTable open = workspace.table(table);
    Staged staged = Staged.require(open, branch);
    Proposal drop =
        AlterTable.of(
                open,
                List.of(
                    new DropRef(RefKind.BRANCH, branch, true),
                    new UnsetProperties(List.of(Staged.property(branch)))))
            .prepare(workspace, progress);
    return drop.reviewedAs(
        drop.review().toBuilder()
            .title(tr("Discard what Spark wrote for %s", Sql.name(staged.destination())))
            .build());
  }
}
