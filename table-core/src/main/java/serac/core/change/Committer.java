package serac.core.change;

import static serac.core.text.Messages.tr;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import serac.core.CancelledException;
import serac.core.Failures;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.catalog.ConnectionKind;
import serac.core.table.OpenTable;

/** The one place that commits to a table. */
public final class Committer {
  private static final int MAX_ATTEMPTS = 100;
  private static final int MAX_PAUSE_MILLIS = 1000;

  private Committer() {}

  /**
   * Runs the edits on a draft of fresh metadata and publishes the result as one commit. When a
   * rival gets in first, it starts over, so the edits must check whatever they rely on.
   *
   * @param reviewed the table as it was reviewed; another table that has taken its name is refused
   * @throws CommitUnknownException when the outcome is open; after any other failure nothing has
   *     landed
   */
  public static TableMetadata commit(OpenTable reviewed, Progress progress, Consumer<Draft> edits) {
    for (int attempt = 1; ; attempt++) {
      progress.report(tr("Committing"), 0, 0);
      TableOperations table =
          reviewed.connection().writableTable(reviewed.identifier()).operations();
      DraftFiles files = DraftFiles.stored(table.io());
      Draft draft = new Draft(reviewed.sqlName(), table, files);
      try {
        if (reviewed.metadata().uuid() != null
            && !reviewed.metadata().uuid().equals(draft.base().uuid())) {
          throw new StaleReviewException(reviewed.sqlName());
        }
        edits.accept(draft);
        progress.checkCancelled();
        publish(reviewed, table, draft);
        return draft.metadata();
      } catch (CommitUnknownException e) {
        throw e;
      } catch (RuntimeException e) {
        files.discard();
        if (!(e instanceof CommitFailedException) || attempt == MAX_ATTEMPTS) {
          throw SeracException.wrap(tr("Nothing was committed to %s", reviewed.sqlName()), e);
        }
      }
      pause(attempt);
    }
  }

  private static void publish(OpenTable reviewed, TableOperations table, Draft draft) {
    try {
      table.commit(draft.base(), draft.metadata());
    } catch (RuntimeException e) {
      if (e instanceof CommitFailedException
          && (addedSnapshots(draft).findAny().isPresent()
              || ConnectionKind.of(reviewed.connection().spec().place()) == ConnectionKind.REST)
          && hasLanded(reviewed, draft, e)) {
        // A client that repeats a request can conflict with its own first try.
        return;
      }
      if (isRefusal(e)) {
        throw e;
      }
      if (!hasLanded(reviewed, draft, e)) {
        throw new CommitUnknownException(
            tr(
                "The commit to %s was not confirmed: %s. Reloading does not show it, so it has not landed, unless the catalog is still working on it. No file was deleted.",
                reviewed.sqlName(), Failures.explain(e)),
            e);
      }
    }
  }

  /** Whether the failure says for certain that the catalog did not take the commit. */
  static boolean isRefusal(RuntimeException failure) {
    return failure instanceof CleanableFailure
        || (failure instanceof SeracException && failure.getCause() == null);
  }

  private static boolean hasLanded(OpenTable reviewed, Draft draft, RuntimeException failure) {
    TableMetadata now;
    try {
      now = reviewed.reload().metadata();
    } catch (RuntimeException e) {
      throw new CommitUnknownException(
          tr(
              "It is not known whether the commit to %s landed: %s. Reloading failed too: %s. No file was deleted; check the table's history before trying again.",
              reviewed.sqlName(), Failures.explain(failure), Failures.explain(e)),
          failure);
    }
    return addedSnapshots(draft)
        .findAny()
        .map(added -> now.snapshot(added.snapshotId()) != null)
        .orElseGet(() -> MetadataEdits.between(draft.base(), draft.metadata()).areIn(now));
  }

  private static Stream<Snapshot> addedSnapshots(Draft draft) {
    return draft.metadata().snapshots().stream()
        .filter(snapshot -> draft.base().snapshot(snapshot.snapshotId()) == null);
  }

  /** Random, so that rivals fall out of step. */
  private static void pause(int attempt) {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextInt(Math.min(MAX_PAUSE_MILLIS, 20 * attempt)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }
}
