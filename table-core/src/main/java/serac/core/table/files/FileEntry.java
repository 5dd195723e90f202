package serac.core.table.files;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import serac.core.table.OpenTable;

/**
 * A live data or delete file of a manifest.
 *
 * @param position the entry's place among the live entries of its manifest
 * @param partition as people read it; empty when the spec has no fields
 */
public record FileEntry(
    ManifestFile manifest, int position, String partition, ContentFile<?> file) {
  public enum Kind {
    DATA,
    POSITION_DELETES,
    EQUALITY_DELETES,
    DELETION_VECTOR
  }

  public Kind kind() {
    if (file.content() == FileContent.DATA) {
      return Kind.DATA;
    }
    if (file.content() == FileContent.EQUALITY_DELETES) {
      return Kind.EQUALITY_DELETES;
    }
    return file.format() == FileFormat.PUFFIN ? Kind.DELETION_VECTOR : Kind.POSITION_DELETES;
  }

  public String location() {
    return file.location();
  }

  /** The rows of a data file, or the deletes of a delete file. */
  public long rows() {
    return file.recordCount();
  }

  /** A deletion vector counts only its own part of the Puffin file, which others may share. */
  public long bytes() {
    return file instanceof DeleteFile deletes && deletes.contentSizeInBytes() != null
        ? deletes.contentSizeInBytes()
        : file.fileSizeInBytes();
  }

  /** The one data file that these deletes apply to, when the writer recorded it. */
  public Optional<String> referencedDataFile() {
    return file instanceof DeleteFile deletes
        ? Optional.ofNullable(deletes.referencedDataFile())
        : Optional.empty();
  }

  /** The columns by which an equality delete finds its rows. */
  public List<String> equalityColumns(OpenTable table) {
    List<Integer> ids = file.equalityFieldIds();
    return ids == null
        ? List.of()
        : ids.stream().map(id -> ColumnStatistics.nameOf(table, id)).toList();
  }
}
