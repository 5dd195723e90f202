package serac.core.change;

import java.util.Optional;
import java.util.function.Consumer;
import serac.core.Progress;

/** A change that has been worked out, and waits for a decision. */
public interface Proposal extends AutoCloseable {
  Review review();

  /**
   * Commits just what the review shows, through {@link Committer} if it is to a table.
   *
   * @throws StaleReviewException when the table has changed so that the review no longer holds
   */
  void commit(Progress progress);

  /** The change that takes this one back, where a legal one exists. */
  default Optional<Change> inverse() {
    return Optional.empty();
  }

  /** The change that finishes this one, to be reviewed once this is committed. */
  default Optional<Change> next() {
    return Optional.empty();
  }

  /** Releases scratch space. */
  @Override
  default void close() {}

  /** The same change in other words. */
  default Proposal reviewedAs(Review other) {
    return new ExtendedProposal(this, other, progress -> {}, inverse(), next());
  }

  /**
   * This under another review, and then something more. Taking back only this would mislead, so the
   * result has no inverse.
   */
  default Proposal followedBy(Review both, Consumer<Progress> then) {
    return new ExtendedProposal(this, both, then, Optional.empty(), next());
  }

  /** This, with another {@link #next}. */
  default Proposal thenReviewing(Optional<Change> next) {
    return new ExtendedProposal(this, review(), progress -> {}, inverse(), next);
  }

  /** For a change that holds nothing while it waits. */
  static Proposal of(Review review, Optional<Change> inverse, Consumer<Progress> commit) {
    return new Proposal() {
      @Override
      public Review review() {
        return review;
      }

      @Override
      public void commit(Progress progress) {
        commit.accept(progress);
      }

      @Override
      public Optional<Change> inverse() {
        return inverse;
      }
    };
  }
}
