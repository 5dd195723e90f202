package serac.core.statistics;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import serac.core.Progress;
import serac.core.change.Change;
import serac.core.change.Proposal;
import serac.core.change.Review;
import serac.core.change.StaleReviewException;
import serac.core.change.Workspace;
import serac.core.index.IndexDefinition;
import serac.core.index.SeracFolder;
import serac.core.table.OpenTable;
import serac.core.text.Sql;

/** Removes an index's definition, and then its files. */
public record DropIndex(List<String> table, String name, boolean ifExists) implements Change {
  public DropIndex {
    table = List.copyOf(table);
  }

  @Override
  public String toSql() {
    return "DROP INDEX %s%s ON %s"
        .formatted(ifExists ? "IF EXISTS " : "", Sql.name(name), Sql.path(table));
  }

  @Override
  public Proposal prepare(Workspace workspace, Progress progress) {
    OpenTable open = workspace.table(table);
    Review.Builder review =
        Review.of("Drop an index of " + open.sqlName(), OpenTable.names(open.identifier()));
    if (ifExists
        && IndexDefinition.names(open.metadata()).stream().noneMatch(name::equalsIgnoreCase)) {
      return Proposal.of(
          review.consequence("There is no such index.").build(),
          Optional.empty(),
          committing -> {});
    }
    String stored = IndexStatus.requireName(open, name);
    String property = IndexDefinition.property(stored);
    String definition = open.metadata().property(property, "");
    List<String> files = SeracFolder.namesIn(definition).toList();
    review
        .destructive()
        .change("Drop the index " + Sql.name(stored))
        .consequence("Queries give the same rows, and may read more files.");
    files.forEach(
        file ->
            review.consequence(
                "%s/%s is deleted after the commit.".formatted(SeracFolder.NAME, file)));
    return Proposal.of(
        review.build(),
        Optional.empty(),
        committing ->
            Build.run(
                open,
                files,
                committing,
                build ->
                    draft -> {
                      if (!definition.equals(draft.base().properties().get(property))) {
                        throw new StaleReviewException(open.sqlName());
                      }
                      draft.edit(next -> next.removeProperties(Set.of(property)));
                    }));
  }
}
