package serac.core.change.timeline;

import static serac.core.text.Messages.tr;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.TableMetadata;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import serac.core.CancelledException;
import serac.core.Parallel;
import serac.core.Progress;
import serac.core.catalog.ConnectionKind;
import serac.core.table.OpenTable;
import serac.core.table.files.MetadataVersion;

/**
 * Finds a table's changes to schema, layout, properties and refs by comparing the versions in its
 * metadata log. It remembers the versions that it has read, so a refresh reads only the new ones.
 */
public final class MetadataLog {
  private static final Logger LOG = LoggerFactory.getLogger(MetadataLog.class);

  /** Every version repeats all snapshots and schemas, so a long history is read only on request. */
  private static final long USUAL_BYTES = 48 << 20;

  private static final int BYTES_PER_SNAPSHOT = 800;
  private static final int BYTES_PER_FIELD = 100;

  /** Why the changes go no further back. */
  public enum End {
    CREATION,
    /** The log names no earlier version. */
    LOG,
    /** An earlier version was deleted, or cannot be read. */
    UNREADABLE,
    /** Earlier versions were not asked for. */
    UNREAD
  }

  /**
   * @param events newest first
   * @param since the time from which they are complete
   */
  public record Changes(List<MetadataEvent> events, Instant since, End end) {}

  private record Key(String location, Instant writtenAt) {}

  private final Map<Key, MetadataOutline> read = new ConcurrentHashMap<>();

  /** The newest versions, as many as can be read in about a second. */
  public Changes recent(OpenTable table, Progress progress) {
    TableMetadata metadata = table.metadata();
    long size =
        (long) BYTES_PER_SNAPSHOT * metadata.snapshots().size()
            + (long) BYTES_PER_FIELD * metadata.schemas().size() * metadata.lastColumnId();
    return changes(table, Math.max(2, USUAL_BYTES / Math.max(1, size)), progress);
  }

  public Changes all(OpenTable table, Progress progress) {
    return changes(table, Long.MAX_VALUE, progress);
  }

  private Changes changes(OpenTable table, long limit, Progress progress) {
    List<MetadataVersion> all = MetadataVersion.of(table);
    read.keySet().retainAll(Set.copyOf(all.stream().map(MetadataLog::key).toList()));
    List<MetadataVersion> wanted = all.stream().limit(limit).toList();
    List<MetadataOutline> outlines =
        Parallel.map(
                wanted,
                tr("Reading the metadata log"),
                progress,
                version -> outline(table, version))
            .stream()
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .toList();
    if (outlines.isEmpty()) {
      return new Changes(
          List.of(), Instant.ofEpochMilli(table.metadata().lastUpdatedMillis()), End.UNREADABLE);
    }
    int oldest = outlines.size() - 1;
    List<MetadataEvent> events = new ArrayList<>();
    for (int i = 0; i < oldest; i++) {
      new VersionDifference(table.metadata(), outlines.get(i + 1), outlines.get(i))
          .event(all.get(i))
          .ifPresent(events::add);
    }
    End end = outlines.size() < wanted.size() ? End.UNREADABLE : End.UNREAD;
    if (outlines.size() == all.size()) {
      // Some writers keep no log at all, so a first version with several commits is not the first.
      MetadataOutline first = outlines.get(oldest);
      end = first.isFirst() && first.snapshotIds().count() <= 1 ? End.CREATION : End.LOG;
    }
    if (end == End.CREATION) {
      events.add(VersionDifference.creation(all.get(oldest), outlines.get(oldest)));
    }
    return new Changes(events, all.get(oldest).writtenAt(), end);
  }

  private Optional<MetadataOutline> outline(OpenTable table, MetadataVersion version) {
    try {
      // A REST server may add properties of its own, which the earlier files would seem to lack.
      if (version.current()
          && ConnectionKind.of(table.connection().spec().place()) != ConnectionKind.REST) {
        return Optional.of(new MetadataOutline(table.metadata()));
      }
      MetadataOutline outline = read.get(key(version));
      if (outline == null) {
        outline = new MetadataOutline(table.files().newInputFile(version.location()));
        read.put(key(version), outline);
      }
      return Optional.of(outline);
    } catch (CancelledException e) {
      throw e;
    } catch (RuntimeException e) {
      LOG.debug("The history stops at {}", version.location(), e);
      return Optional.empty();
    }
  }

  private static Key key(MetadataVersion version) {
    return new Key(version.location(), version.writtenAt());
  }
}
