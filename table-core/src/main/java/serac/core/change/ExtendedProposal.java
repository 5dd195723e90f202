package serac.core.change;

import java.util.Optional;
import java.util.function.Consumer;
import serac.core.Progress;

/** A proposal with more to it. Closing it closes the first. */
record ExtendedProposal(
    Proposal first,
    Review review,
    Consumer<Progress> then,
    Optional<Change> inverse,
    Optional<Change> next)
    implements Proposal {
  @Override
  public void commit(Progress progress) {
    if (!first.review().changes().isEmpty()) {
      first.commit(progress);
    }
    then.accept(progress);
  }

  @Override
  public void close() {
    first.close();
  }
}
