package serac.core.statistics;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Optional;
import serac.core.Progress;
import serac.core.change.Change;
import serac.core.change.Proposal;
import serac.core.change.Review;
import serac.core.change.Workspace;
import serac.core.index.IndexDefinition;
import serac.core.table.OpenTable;
import serac.core.text.Sql;

/**
 * Indexes the data files that an index does not cover, mends damage, and lets go of blobs that no
 * branch or tag needs.
 */
public record RefreshIndex(List<String> table, String name) implements Change {
  public RefreshIndex {
    table = List.copyOf(table);
  }

  @Override
  public String toSql() {
    return "REFRESH INDEX %s ON %s".formatted(Sql.name(name), Sql.path(table));
  }

  @Override
  public Proposal prepare(Workspace workspace, Progress progress) {
    OpenTable open = workspace.table(table);
    String stored = IndexStatus.requireName(open, name);
    IndexBuild build =
        new IndexBuild(
            workspace, open, stored, IndexDefinition.read(open.metadata(), stored), progress);
    Review.Builder review =
        Review.of(tr("Refresh an index of %s", open.sqlName()), OpenTable.names(open.identifier()));
    return build.propose(
        build.hasWork()
            ? review.change(tr("Bring the index %s up to date", Sql.name(stored)))
            : review.consequence(tr("The index is up to date.")),
        Optional.empty());
  }
}
