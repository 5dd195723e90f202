package serac.core.storage;

import static serac.core.text.Messages.tr;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.jspecify.annotations.Nullable;
import serac.core.SeracException;

/**
 * Read-only access to one table's files, by the locations that its metadata records. For a moved or
 * copied table, each of them leads into the folder where the table now is, and nowhere else.
 */
public final class TableFiles implements FileIO {
  private static final long serialVersionUID = 1;

  private final FileIO io;
  private final @Nullable String copy;
  private final List<String> recordedRoots;

  private TableFiles(FileIO io, @Nullable String copy, List<String> recordedRoots) {
    this.io = io;
    this.copy = copy;
    this.recordedRoots = recordedRoots;
  }

  /** For a table that is where its metadata says. */
  public static TableFiles inPlace(FileIO io) {
    return new TableFiles(io, null, List.of());
  }

  /** For a table whose files are now in {@code folder}. */
  public static TableFiles movedTo(String folder, TableMetadata metadata, FileIO io) {
    Stream<String> manifestListRoots =
        metadata.snapshots().stream()
            .map(Snapshot::manifestListLocation)
            .filter(Objects::nonNull)
            .map(Locations::parent)
            .filter(parent -> parent.endsWith("/metadata"))
            .map(Locations::parent);
    List<String> roots =
        Stream.concat(Stream.of(metadata.location()), manifestListRoots)
            .distinct()
            .map(root -> Locations.path(root) + "/")
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    return new TableFiles(io, folder, roots);
  }

  public boolean isMoved() {
    return copy != null;
  }

  /**
   * Where the file is read from.
   *
   * @throws SeracException when the table was moved and the file did not move with it
   */
  public String resolve(String recorded) {
    return locate(recorded)
        .orElseThrow(
            () ->
                new SeracException(
                    tr(
                        "The table was moved or copied to %s, but its file %s is not in that folder. Copy the file there too.",
                        copy, recorded)));
  }

  /** Equal for all spellings of one file, which differ between manifests and delete files. */
  public String identity(String recorded) {
    return Locations.canonical(locate(recorded).orElse(recorded));
  }

  /** The file on this machine, unless it is remote. */
  public Optional<Path> localPath(String recorded) {
    return Optional.of(resolve(recorded)).filter(Locations::isLocal).map(Locations::toPath);
  }

  private Optional<String> locate(String recorded) {
    if (copy == null) {
      return Optional.of(recorded);
    }
    String path = Locations.path(recorded);
    if (List.of(path.split("[/\\\\]")).contains("..")) {
      return findInCopy(copy, recorded);
    }
    if (Locations.canonical(recorded).startsWith(Locations.canonical(copy) + "/")) {
      return Optional.of(copy + path.substring(Locations.path(copy).length()));
    }
    for (String root : recordedRoots) {
      if (path.startsWith(root)) {
        return Optional.of(copy + "/" + path.substring(root.length()));
      }
    }
    return findInCopy(copy, recorded);
  }

  private static Optional<String> findInCopy(String copy, String recorded) {
    return Locations.isLocal(copy)
        ? Locations.findInCopy(recorded, Locations.toPath(copy), 2).map(Locations::of)
        : Optional.empty();
  }

  @Override
  public InputFile newInputFile(String recorded) {
    return io.newInputFile(resolve(recorded));
  }

  @Override
  public InputFile newInputFile(String recorded, long length) {
    return io.newInputFile(resolve(recorded), length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new IllegalStateException("Looking at a table must not write " + location);
  }

  @Override
  public void deleteFile(String location) {
    throw new IllegalStateException("Looking at a table must not delete " + location);
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  /** False for a file that did not move with its table. */
  public boolean canResolve(String recorded) {
    return locate(recorded).isPresent();
  }

  /** What lies directly in the folder, which is taken as it is spelled. */
  public List<Storage.Entry> list(String folder) {
    if (io instanceof Storage storage) {
      return storage.list(folder);
    }
    throw new SeracException(
        tr(
            "Cannot list %s with %s. Remove io-impl from the connection.",
            folder, io.getClass().getName()));
  }
}
