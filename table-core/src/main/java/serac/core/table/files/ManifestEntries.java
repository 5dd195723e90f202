package serac.core.table.files;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.table.OpenTable;
import serac.core.table.PlainValues;
import serac.core.table.TableState;

/** Reads the live entries of one manifest. */
public final class ManifestEntries {
  /** Named one by one, since some writers store statistics in a form that cannot be read. */
  private static final List<String> LISTED =
      List.of(
          "content",
          "file_path",
          "file_format",
          "partition",
          "record_count",
          "file_size_in_bytes",
          "equality_ids",
          "sort_order_id",
          "referenced_data_file",
          "content_offset",
          "content_size_in_bytes");

  private static final List<String> WITH_STATISTICS =
      Stream.concat(
              LISTED.stream(),
              Stream.of(
                  "column_sizes",
                  "value_counts",
                  "null_value_counts",
                  "nan_value_counts",
                  "lower_bounds",
                  "upper_bounds"))
          .toList();

  private ManifestEntries() {}

  /** Every live entry, without column statistics, which are most of a manifest's weight. */
  public static List<FileEntry> list(OpenTable table, ManifestFile manifest, Progress progress) {
    List<FileEntry> entries = new ArrayList<>();
    try (ManifestReader<? extends ContentFile<?>> reader = open(table, manifest)) {
      PartitionSpec spec = reader.spec();
      for (ContentFile<?> file : reader.select(LISTED)) {
        progress.checkCancelled();
        entries.add(
            new FileEntry(
                manifest, entries.size(), PlainValues.partition(spec, file.partition()), file));
      }
    } catch (IOException | RuntimeException e) {
      throw unreadable(manifest, e);
    }
    return entries;
  }

  /** Reads the entry again, for what its manifest records of each column. */
  public static List<ColumnStatistics> statistics(
      TableState state, FileEntry entry, Progress progress) {
    try (ManifestReader<? extends ContentFile<?>> reader = open(state.table(), entry.manifest())) {
      int position = 0;
      for (ContentFile<?> file : reader.select(WITH_STATISTICS)) {
        progress.checkCancelled();
        if (position++ == entry.position()) {
          return ColumnStatistics.of(state, file);
        }
      }
    } catch (IllegalArgumentException e) {
      throw SeracException.wrap(
          tr("The manifest stores column statistics in a form that Iceberg's library cannot read"),
          e);
    } catch (IOException | RuntimeException e) {
      throw unreadable(entry.manifest(), e);
    }
    throw new SeracException(
        tr(
            "The manifest %s no longer lists %s. Reload the table.",
            entry.manifest().path(), entry.location()));
  }

  private static ManifestReader<? extends ContentFile<?>> open(
      OpenTable table, ManifestFile manifest) {
    Map<Integer, PartitionSpec> specs = table.metadata().specsById();
    return manifest.content() == ManifestContent.DATA
        ? ManifestFiles.read(manifest, table.files(), specs)
        : ManifestFiles.readDeleteManifest(manifest, table.files(), specs);
  }

  private static SeracException unreadable(ManifestFile manifest, Exception cause) {
    return SeracException.wrap(tr("Cannot read the manifest %s", manifest.path()), cause);
  }
}
