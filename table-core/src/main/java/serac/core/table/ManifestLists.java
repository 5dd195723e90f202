package serac.core.table;

import static serac.core.text.Messages.tr;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import serac.core.SeracException;

/** Reads a snapshot's manifests, and notices when their list was cut short, which Avro does not. */
public final class ManifestLists {
  private ManifestLists() {}

  public static List<ManifestFile> read(Snapshot snapshot, FileIO io) {
    try {
      List<ManifestFile> manifests = snapshot.allManifests(io);
      long recorded =
          total(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP)
              + total(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP);
      boolean accountedFor =
          recorded > 0 && manifests.stream().mapToLong(ManifestLists::liveFiles).sum() == recorded;
      // Some writers record wrong totals, so a difference alone proves nothing.
      if (!accountedFor
          && snapshot.manifestListLocation() != null
          && ((manifests.isEmpty() && recorded > 0)
              || !endsWithWholeBlock(io.newInputFile(snapshot.manifestListLocation())))) {
        throw new EOFException();
      }
      return manifests;
    } catch (IOException | RuntimeException e) {
      throw SeracException.unreadable(
          tr(
              "manifest list %s of snapshot %d",
              snapshot.manifestListLocation(), snapshot.snapshotId()),
          e);
    }
  }

  /**
   * How many live files the manifest list says a manifest has; 0 when an old writer did not say.
   */
  public static long liveFiles(ManifestFile manifest) {
    return (long) Objects.requireNonNullElse(manifest.addedFilesCount(), 0)
        + Objects.requireNonNullElse(manifest.existingFilesCount(), 0);
  }

  private static long total(Snapshot snapshot, String key) {
    String total = snapshot.summary() == null ? "" : snapshot.summary().getOrDefault(key, "");
    return total.matches("\\d{1,18}") ? Long.parseLong(total) : 0;
  }

  private static boolean endsWithWholeBlock(InputFile file) throws IOException {
    try (InputStream in = file.newStream()) {
      byte[] bytes = in.readAllBytes();
      try (DataFileReader<Object> blocks =
          new DataFileReader<>(new SeekableByteArrayInput(bytes), new GenericDatumReader<>())) {
        while (blocks.hasNext()) {
          blocks.next();
        }
        return blocks.previousSync() == bytes.length;
      }
    }
  }
}
