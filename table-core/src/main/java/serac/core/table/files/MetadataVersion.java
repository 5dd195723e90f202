package serac.core.table.files;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.iceberg.TableMetadata;
import serac.core.storage.MetadataFiles;
import serac.core.table.OpenTable;
import serac.core.text.Json;

/** One {@code metadata.json} of a table. An earlier one may have been deleted since. */
public record MetadataVersion(String location, Instant writtenAt, boolean current) {
  /** The current version, then those in its metadata log, newest first. */
  public static List<MetadataVersion> of(OpenTable table) {
    TableMetadata metadata = table.metadata();
    List<MetadataVersion> versions = new ArrayList<>();
    for (TableMetadata.MetadataLogEntry entry : metadata.previousFiles()) {
      versions.add(
          new MetadataVersion(entry.file(), Instant.ofEpochMilli(entry.timestampMillis()), false));
    }
    if (metadata.metadataFileLocation() != null) {
      versions.add(
          new MetadataVersion(
              metadata.metadataFileLocation(),
              Instant.ofEpochMilli(metadata.lastUpdatedMillis()),
              true));
    }
    Collections.reverse(versions);
    return versions;
  }

  /** The stored JSON with every key that its writer gave it, decompressed and indented. */
  public List<String> lines(OpenTable table) {
    return Json.indented(MetadataFiles.readJson(table.files().newInputFile(location)))
        .lines()
        .toList();
  }
}
