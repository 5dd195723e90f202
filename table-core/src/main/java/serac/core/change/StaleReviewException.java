package serac.core.change;

import serac.core.SeracException;

/** Nothing was committed, because the change would no longer do what its review showed. */
public final class StaleReviewException extends SeracException {
  private static final long serialVersionUID = 1;

  private final String reason;

  public StaleReviewException(String subject) {
    super(
        "Someone else has changed %s since the review, and the change would now do something different. Nothing was committed; review it again."
            .formatted(subject));
    this.reason = "someone else has changed " + subject;
  }

  /** {@code reason} says what happened, as a clause. */
  public StaleReviewException(String table, String reason) {
    super(
        "Nothing was committed, because of a conflict in %s since the review: %s. Review the change again."
            .formatted(table, reason));
    this.reason = reason;
  }

  /** What happened, as a clause. */
  public String reason() {
    return reason;
  }
}
