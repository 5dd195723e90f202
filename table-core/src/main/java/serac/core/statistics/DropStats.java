package serac.core.statistics;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.PartitionStatisticsFile;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.util.PropertyUtil;
import serac.core.Progress;
import serac.core.change.Change;
import serac.core.change.Draft;
import serac.core.change.Proposal;
import serac.core.change.Review;
import serac.core.change.StaleReviewException;
import serac.core.change.Workspace;
import serac.core.index.SeracFolder;
import serac.core.storage.Locations;
import serac.core.table.OpenTable;
import serac.core.text.Sql;
import serac.core.text.Units;

/**
 * Removes every statistics file from a table's metadata, whoever wrote it, and Serac's own
 * sketches.
 */
public record DropStats(List<String> table) implements Change {
  public DropStats {
    table = List.copyOf(table);
  }

  @Override
  public String toSql() {
    return "DROP STATS " + Sql.path(table);
  }

  @Override
  public Proposal prepare(Workspace workspace, Progress progress) {
    OpenTable open = workspace.table(table);
    Draft preview = Draft.preview(open);
    List<String> shown = removeAll(preview);
    Review.Builder review =
        Review.of("Drop the statistics of " + open.sqlName(), OpenTable.names(open.identifier()))
            .metadata(preview.base(), preview.metadata());
    List<String> files =
        SketchFile.Pointer.all(open.metadata(), review::warning).values().stream()
            .map(SketchFile.Pointer::file)
            .toList();
    shown.forEach(review::change);
    files.forEach(
        file ->
            review.consequence(
                "%s/%s is deleted after the commit, so the next analysis reads every file."
                    .formatted(SeracFolder.NAME, file)));
    if (shown.isEmpty()) {
      review.consequence("The table has no statistics.");
    } else {
      review
          .destructive()
          .consequence(
              "Other engines' optimisers lose these statistics too. The registered files stay in storage until orphan files are removed.");
    }
    return Proposal.of(
        review.build(),
        Optional.empty(),
        committing ->
            Build.run(
                open,
                files,
                committing,
                build ->
                    draft -> {
                      if (!removeAll(draft).equals(shown)) {
                        throw new StaleReviewException(open.sqlName());
                      }
                    }));
  }

  /** Returns what it removed, in words. */
  private static List<String> removeAll(Draft draft) {
    List<String> words = new ArrayList<>();
    for (StatisticsFile file : draft.base().statisticsFiles()) {
      words.add(
          "Unregister the statistics file %s (%s)"
              .formatted(
                  Locations.fileName(file.path()),
                  Units.count(file.blobMetadata().size(), "blob")));
      draft.edit(next -> next.removeStatistics(file.snapshotId()));
    }
    for (PartitionStatisticsFile file : draft.base().partitionStatisticsFiles()) {
      words.add("Unregister the partition statistics file " + Locations.fileName(file.path()));
      draft.edit(next -> next.removePartitionStatistics(file.snapshotId()));
    }
    for (String branch :
        PropertyUtil.propertiesWithPrefix(draft.base().properties(), SketchFile.Pointer.PREFIX)
            .keySet()) {
      words.add("Remove the sketches of the partitions of " + Sql.name(branch));
      draft.edit(next -> next.removeProperties(Set.of(SketchFile.Pointer.PREFIX + branch)));
    }
    return words.stream().sorted().toList();
  }
}
