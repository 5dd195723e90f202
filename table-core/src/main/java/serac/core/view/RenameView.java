package serac.core.view;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.catalog.TableIdentifier;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.catalog.Connection;
import serac.core.change.Change;
import serac.core.change.Dialect;
import serac.core.change.Proposal;
import serac.core.change.Review;
import serac.core.change.Workspace;
import serac.core.table.OpenTable;
import serac.core.text.Sql;

/** Gives a view another name. A new name of one part stays in the view's namespace. */
public record RenameView(List<String> name, List<String> newName) implements Change {
  @Override
  public String toSql() {
    return print(Dialect.SERAC);
  }

  @Override
  public Optional<String> toSparkSql() {
    return Optional.of(print(Dialect.SPARK));
  }

  private String print(Dialect dialect) {
    return "ALTER VIEW %s RENAME TO %s".formatted(dialect.path(name), dialect.path(newName));
  }

  @Override
  public Proposal prepare(Workspace workspace, Progress progress) {
    Connection connection = workspace.connection();
    OpenView view = OpenView.require(connection, name);
    List<String> target =
        newName.size() > 1
            ? newName
            : OpenTable.names(TableIdentifier.of(view.identifier().namespace(), newName.get(0)));
    TableIdentifier to = ViewCommits.identifier(connection, target);
    if (connection
        .findView(target)
        .filter(taken -> taken.equals(to) || !taken.equals(view.identifier()))
        .isPresent()) {
      throw new SeracException(tr("The view %s exists. Choose another name.", Sql.path(target)));
    }
    Review.Builder review =
        Review.of(tr("Rename view"), view.names())
            .change(tr("Rename the view %s to %s.", view.sqlName(), Sql.path(target)))
            .consequence(tr("Its versions and grants stay, and its SQL reads the same tables."));
    ViewReviews.check(view, target, workspace, review);
    ViewReviews.dependents(view, review);
    return Proposal.of(
        review.build(),
        Optional.of(new RenameView(target, view.names())),
        committing -> ViewCommits.rename(view, to));
  }
}
