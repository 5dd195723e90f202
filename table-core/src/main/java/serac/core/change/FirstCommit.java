package serac.core.change;

import static serac.core.text.Messages.tr;

import java.util.List;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import serac.core.Failures;
import serac.core.SeracException;
import serac.core.catalog.Connection;

/** Creates a table together with its first rows, so that nobody ever sees it empty. */
public final class FirstCommit {
  private static final Logger LOG = LoggerFactory.getLogger(FirstCommit.class);

  private final Connection connection;
  private final TableIdentifier identifier;
  private final BaseTransaction transaction;

  /**
   * Lets the catalog choose the location of a table shaped like {@code planned}. Creates nothing
   * yet.
   */
  public FirstCommit(Connection connection, TableIdentifier identifier, TableMetadata planned) {
    this.connection = connection;
    this.identifier = identifier;
    try {
      this.transaction =
          (BaseTransaction)
              connection
                  .writableCatalog()
                  .buildTable(identifier, planned.schema())
                  .withPartitionSpec(planned.spec())
                  .withSortOrder(planned.sortOrder())
                  .withProperties(planned.properties())
                  .withProperty(
                      TableProperties.FORMAT_VERSION, Integer.toString(planned.formatVersion()))
                  .createTransaction();
    } catch (RuntimeException e) {
      throw SeracException.wrap(tr("Cannot create %s", identifier), e);
    }
  }

  /** The table as it will be, which says where its files go. */
  public Table table() {
    return transaction.table();
  }

  /**
   * @throws CommitUnknownException when the outcome is open; after any other failure nothing has
   *     landed
   */
  public void commit(List<DataFile> files) {
    AppendFiles append = transaction.newAppend();
    files.forEach(append::appendFile);
    append.commit();
    Snapshot first = transaction.currentMetadata().currentSnapshot();
    try {
      // The transaction's own commit deletes the manifests when a repeated request meets its first
      // try.
      transaction.underlyingOps().commit(null, transaction.currentMetadata());
    } catch (RuntimeException e) {
      if (hasLanded(first, e)) {
        return;
      }
      if (!Committer.isRefusal(e)) {
        throw new CommitUnknownException(
            tr(
                "Creating %s was not confirmed: %s. Reloading does not show it, so it has not landed, unless the catalog is still working on it. No file was deleted.",
                identifier, Failures.explain(e)),
            e);
      }
      discard(first);
      throw e;
    }
  }

  private boolean hasLanded(Snapshot first, RuntimeException failure) {
    try {
      return connection.tables(identifier.namespace()).contains(identifier)
          && connection.load(identifier).metadata().snapshot(first.snapshotId()) != null;
    } catch (RuntimeException e) {
      throw new CommitUnknownException(
          tr(
              "It is not known whether %s was created: %s. Reloading failed too: %s. No file was deleted; look for the table before trying again.",
              identifier, Failures.explain(failure), Failures.explain(e)),
          failure);
    }
  }

  private void discard(Snapshot first) {
    FileIO io = table().io();
    try {
      first.allManifests(io).forEach(manifest -> io.deleteFile(manifest.path()));
      io.deleteFile(first.manifestListLocation());
    } catch (RuntimeException e) {
      LOG.debug("Could not delete the uncommitted manifests of {}", identifier, e);
    }
  }
}
