package serac.core.change;

import static serac.core.text.Messages.tr;

import serac.core.SeracException;

/** Nothing was committed, because the change would no longer do what its review showed. */
public final class StaleReviewException extends SeracException {
  private static final long serialVersionUID = 1;

  private final String reason;

  public StaleReviewException(String subject) {
    super(
        tr(
            "Someone else has changed %s since the review, and the change would now do something different. Nothing was committed; review it again.",
            subject));
    this.reason = tr("someone else has changed %s", subject);
  }

  /** {@code reason} says what happened, as a clause. */
  public StaleReviewException(String table, String reason) {
    super(
        tr(
            "Nothing was committed, because of a conflict in %s since the review: %s. Review the change again.",
            table, reason));
    this.reason = reason;
  }

  /** What happened, as a clause. */
  public String reason() {
    return reason;
  }
}
