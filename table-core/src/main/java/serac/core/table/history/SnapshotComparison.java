package serac.core.table.history;

import static java.util.stream.Collectors.toSet;
import static serac.core.text.Messages.tr;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ManifestFile;
import serac.core.Parallel;
import serac.core.Progress;
import serac.core.table.TableState;
import serac.core.table.files.FileEntry;
import serac.core.table.files.ManifestEntries;
import serac.core.table.overview.TableTotals;
import serac.core.table.schema.SchemaDifference;

/**
 * How one snapshot differs from another, which need not be its ancestor.
 *
 * @param added the data and delete files that only the second has
 */
public record SnapshotComparison(
    TableState from,
    TableState to,
    TableTotals before,
    TableTotals after,
    List<FileEntry> added,
    List<FileEntry> removed,
    List<SchemaDifference> schema) {

  /** Reads only the manifests that the two do not share. */
  public static SnapshotComparison of(TableState before, TableState after, Progress progress) {
    Map<String, FileEntry> old = unshared(before, after, progress);
    Map<String, FileEntry> fresh = unshared(after, before, progress);
    return new SnapshotComparison(
        before,
        after,
        TableTotals.of(before, progress),
        TableTotals.of(after, progress),
        missingFrom(old, fresh),
        missingFrom(fresh, old),
        SchemaDifference.between(before.schema(), after.schema()));
  }

  private static Map<String, FileEntry> unshared(
      TableState state, TableState other, Progress progress) {
    Set<String> shared = other.manifests().stream().map(ManifestFile::path).collect(toSet());
    Map<String, FileEntry> entries = new LinkedHashMap<>();
    Parallel.map(
            state.manifests().stream()
                .filter(manifest -> !shared.contains(manifest.path()))
                .toList(),
            tr("Reading manifests"),
            progress,
            manifest -> ManifestEntries.list(state.table(), manifest, progress))
        .forEach(some -> some.forEach(entry -> entries.put(identity(entry), entry)));
    return entries;
  }

  /** Deletion vectors share their Puffin file. */
  private static String identity(FileEntry entry) {
    return entry.location() + " " + entry.referencedDataFile().orElse("");
  }

  private static List<FileEntry> missingFrom(
      Map<String, FileEntry> these, Map<String, FileEntry> all) {
    return all.entrySet().stream()
        .filter(entry -> !these.containsKey(entry.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }
}
