package serac.core.change;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table's files, and those that a draft adds. It deletes none but its own. */
final class DraftFiles implements FileIO {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = LoggerFactory.getLogger(DraftFiles.class);

  private final FileIO existing;
  private final FileIO added;
  private final Set<String> written = ConcurrentHashMap.newKeySet();

  private DraftFiles(FileIO existing, FileIO added) {
    this.existing = existing;
    this.added = added;
  }

  static DraftFiles inMemory(FileIO existing) {
    return new DraftFiles(existing, new InMemoryFileIO());
  }

  static DraftFiles stored(FileIO io) {
    return new DraftFiles(io, io);
  }

  @Override
  public InputFile newInputFile(String location) {
    return (written.contains(location) ? added : existing).newInputFile(location);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    written.add(location);
    return added.newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    if (written.remove(location)) {
      added.deleteFile(location);
    }
  }

  /** Only for a draft that is known not to have been committed. */
  void discard() {
    for (String location : written) {
      try {
        deleteFile(location);
      } catch (RuntimeException e) {
        LOG.debug("Could not delete the uncommitted file {}", location, e);
      }
    }
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
