package serac.core.table.files;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.table.TableState;

/** How many live data files were written with a field, as far as manifests tell. */
public record FieldPresence(long files, long holding, long unknown) {

  /**
   * A file holds the field if it has statistics for one of the ids, or else if its commit's schema
   * had one.
   */
  public static FieldPresence of(TableState state, Set<Integer> fieldIds, Progress progress) {
    TableMetadata metadata = state.table().metadata();
    Map<Long, Boolean> bySequence = new HashMap<>();
    for (Snapshot snapshot : metadata.snapshots()) {
      Schema schema =
          snapshot.schemaId() == null ? null : metadata.schemasById().get(snapshot.schemaId());
      if (schema != null && snapshot.sequenceNumber() > 0) {
        bySequence.put(
            snapshot.sequenceNumber(),
            fieldIds.stream().anyMatch(id -> schema.findField(id) != null));
      }
    }
    long files = 0;
    long holding = 0;
    long unknown = 0;
    for (ManifestFile manifest : state.manifests()) {
      if (manifest.content() != ManifestContent.DATA) {
        continue;
      }
      try (ManifestReader<DataFile> reader =
          ManifestFiles.read(manifest, state.table().files(), metadata.specsById())) {
        for (DataFile file :
            reader.select(List.of("file_path", "record_count", "value_counts", "column_sizes"))) {
          progress.report(tr("Looking for the column's values"), files++, 0);
          Set<Integer> recorded =
              Stream.of(file.valueCounts(), file.columnSizes())
                  .filter(Objects::nonNull)
                  .flatMap(each -> each.keySet().stream())
                  .collect(Collectors.toSet());
          Boolean written = bySequence.get(file.fileSequenceNumber());
          if (!Collections.disjoint(recorded, fieldIds) || Objects.equals(written, true)) {
            holding++;
          } else if (written == null && recorded.isEmpty()) {
            unknown++;
          }
        }
      } catch (IOException | RuntimeException e) {
        throw SeracException.unreadable(tr("manifest %s", manifest.path()), e);
      }
    }
    return new FieldPresence(files, holding, unknown);
  }
}
