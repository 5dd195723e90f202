package serac.core.change;

import static serac.core.text.Messages.tr;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.settings.ConnectionSpec;

/** A change at its review. Both faces commit through here, so every commit is logged once. */
public final class PendingChange implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PendingChange.class);

  private final Change change;
  private final Proposal proposal;
  private final ConnectionSpec connection;
  private final CommitLog log;
  private final AtomicBoolean tried = new AtomicBoolean();

  public PendingChange(Change change, Proposal proposal, Workspace workspace, CommitLog log) {
    this.change = change;
    this.proposal = proposal;
    this.connection = workspace.connection().spec();
    this.log = log;
  }

  public Change change() {
    return change;
  }

  public Review review() {
    return proposal.review();
  }

  /** The change to review once this one is committed, such as publishing what Spark has staged. */
  public Optional<Change> next() {
    return proposal.next();
  }

  public boolean canBeUndone() {
    return proposal.inverse().isPresent();
  }

  /**
   * Commits what was reviewed. After a failure, review the change again.
   *
   * @return false when there was nothing to commit
   */
  public boolean commit(Progress progress) {
    if (tried.getAndSet(true)) {
      throw new SeracException(tr("This review has been used. Review the change again."));
    }
    if (review().changes().isEmpty()) {
      return false;
    }
    proposal.commit(progress);
    try {
      log.add(connection, change, proposal);
    } catch (SeracException e) {
      LOG.warn("The commit landed, but could not be added to the local log", e);
    }
    return true;
  }

  @Override
  public void close() {
    proposal.close();
  }
}
