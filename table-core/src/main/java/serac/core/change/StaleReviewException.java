package serac.core.change;

import serac.core.SeracException;

/** Nothing was committed, because the change would no longer do what its review showed. */
public final class StaleReviewException extends SeracException {
  private static final long serialVersionUID = 1;

  public StaleReviewException(String subject) {
    super(
        "Someone else has changed %s since the review, and the change would now do something different. Nothing was committed; review it again."
            .formatted(subject));
  }
}
