package serac.core.change.timeline;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import serac.core.table.history.CommitSummary;

/**
 * Which entries of a timeline are wanted.
 *
 * @param text words that must all occur, in any letter case: in the title, writer, id, refs or
 *     summary of a snapshot, or in the words of another change
 * @param until the first instant that is left out
 * @param writer an engine or a user, which only snapshots record
 */
public record TimelineFilter(
    String text,
    Optional<Instant> from,
    Optional<Instant> until,
    Optional<Predicate<TimelineEntry>> operation,
    Optional<String> writer) {

  /** Snapshots with this operation of Iceberg's, such as {@code append}. */
  public static Predicate<TimelineEntry> operation(String name) {
    return entry ->
        entry instanceof TimelineEntry.Commit commit
            && name.equals(commit.row().snapshot().operation());
  }

  public static Predicate<TimelineEntry> kind(MetadataEvent.Kind kind) {
    return entry -> entry instanceof TimelineEntry.Edit edit && edit.event().kinds().contains(kind);
  }

  /** The engines and users that the snapshots name, in order. */
  public static List<String> writers(List<Snapshot> snapshots) {
    Set<String> names = new HashSet<>();
    for (Snapshot snapshot : snapshots) {
      CommitSummary summary = new CommitSummary(snapshot);
      names.add(summary.engine());
      names.add(summary.user());
    }
    return names.stream().filter(name -> !name.isEmpty()).sorted().toList();
  }

  private static boolean isBy(String writer, TimelineEntry entry) {
    return entry instanceof TimelineEntry.Commit commit
        && !writer.isEmpty()
        && (writer.equals(commit.summary().engine()) || writer.equals(commit.summary().user()));
  }

  public boolean keepsAll() {
    return text.isBlank() && Stream.of(from, until, operation, writer).allMatch(Optional::isEmpty);
  }

  public List<TimelineEntry> applyTo(Timeline timeline) {
    if (keepsAll()) {
      return timeline.entries();
    }
    List<String> words = List.of(text.strip().toLowerCase(Locale.ROOT).split("\\s+"));
    return timeline.entries().stream()
        .filter(entry -> isInTime(Instant.ofEpochMilli(entry.timestampMillis())))
        .filter(operation.orElse(entry -> true))
        .filter(entry -> writer.isEmpty() || isBy(writer.get(), entry))
        .filter(
            entry ->
                text.isBlank() || words.stream().allMatch(timeline.searchText(entry)::contains))
        .toList();
  }

  private boolean isInTime(Instant time) {
    return from.filter(time::isBefore).isEmpty() && until.map(time::isBefore).orElse(true);
  }
}
