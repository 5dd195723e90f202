package serac.core.change.catalog;

import static serac.core.text.Messages.tr;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import serac.core.SeracException;
import serac.core.change.Change;
import serac.core.change.Proposal;
import serac.core.change.Review;
import serac.core.change.Workspace;

/** What changes to a catalog share. */
final class CatalogCalls {
  private CatalogCalls() {}

  /** A proposal that makes one call on the unlocked catalog. */
  static Proposal propose(
      Workspace workspace,
      Review.Builder review,
      Optional<Change> inverse,
      Consumer<Catalog> call) {
    Review shown = review.build();
    return Proposal.of(
        shown,
        inverse,
        progress -> {
          try {
            call.accept(workspace.connection().writableCatalog());
          } catch (RuntimeException e) {
            throw SeracException.wrap(tr("%s failed", shown.title()), e);
          }
        });
  }

  /** For IF EXISTS and IF NOT EXISTS, when there is nothing to do. */
  static Proposal nothing(Review.Builder review, String why) {
    return Proposal.of(review.consequence(why).build(), Optional.empty(), progress -> {});
  }

  static SupportsNamespaces namespaces(Catalog catalog) {
    if (catalog instanceof SupportsNamespaces namespaces) {
      return namespaces;
    }
    throw new SeracException(tr("This catalog has no namespaces to change."));
  }
}
