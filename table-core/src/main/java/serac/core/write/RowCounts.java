package serac.core.write;

import serac.core.change.Review;
import serac.core.text.Units;

/** What a statement does to a table's rows. */
record RowCounts(long added, long changed, long removed) {
  /** {@code place} is the table or branch in words. */
  void describe(String place, Review.Builder review) {
    if (added > 0) {
      review.change("Add %s to %s".formatted(Units.count(added, "row"), place));
    }
    if (changed > 0) {
      review.change("Change %s in %s".formatted(Units.count(changed, "row"), place));
    }
    if (removed > 0) {
      review
          .change("Remove %s from %s".formatted(Units.count(removed, "row"), place))
          .destructive();
    }
    review
        .figure("rows_added", added)
        .figure("rows_changed", changed)
        .figure("rows_removed", removed);
  }
}
