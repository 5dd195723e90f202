package serac.core.table.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.EnvironmentContext;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import serac.core.SeracException;
import serac.core.stored.StoredJson;

/** What a snapshot's summary says, in words: what the commit did, and who made it. */
public record CommitSummary(Snapshot snapshot) {
  /** Keys that give away an engine which does not name itself. */
  private static final List<Map.Entry<String, String>> ENGINE_KEYS =
      List.of(
          Map.entry("spark.app.id", "Spark"),
          Map.entry("flink.job-id", "Flink"),
          Map.entry("trino_query_id", "Trino"),
          Map.entry("dremio-job-id", "Dremio"));

  public Map<String, String> entries() {
    return requireNonNullElse(snapshot.summary(), Map.of());
  }

  public String operation() {
    return requireNonNullElse(snapshot.operation(), tr("unknown"));
  }

  /** The writer's own message, on one line; empty when it left none. */
  public String message() {
    return text(CommitNote.MESSAGE).replaceAll("\\s+", " ");
  }

  /** The message, or else what the commit did. */
  public String title() {
    String message = message();
    return message.isEmpty() ? words() : message;
  }

  /** What the commit did, such as {@code Updated 3 rows}. */
  public String words() {
    String rows = effect().words();
    if (revert().isPresent()) {
      return tr("Reverted a commit: %s", rows);
    } else if (stored(RestoreRecord.KEY, RestoreRecord.class).isPresent()) {
      return tr("Restored rows: %s", rows);
    } else if (entries().containsKey(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP)) {
      return tr("Cherry-picked: %s", rows);
    }
    return merge()
        .map(merge -> tr("Merged %s", merge.source()))
        .or(
            () ->
                stored(ConversionRecord.KEY, ConversionRecord.class)
                    .map(conversion -> tr("Converted %s", conversion.column())))
        .orElse(rows);
  }

  /** Its effect on rows, such as {@code +2 ~3 −1}; empty when there is none, or none is known. */
  public String figures() {
    return effect().figures();
  }

  /** Such as {@code Spark}; empty when the summary does not say. */
  public String engine() {
    String name = text(EnvironmentContext.ENGINE_NAME);
    if (!name.isEmpty()) {
      return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    }
    for (Map.Entry<String, String> known : ENGINE_KEYS) {
      if (entries().containsKey(known.getKey())) {
        return known.getValue();
      }
    }
    return "";
  }

  public String engineVersion() {
    return text(EnvironmentContext.ENGINE_VERSION);
  }

  /** Empty when the summary does not say. */
  public String user() {
    String user = text(CommitNote.USER);
    return user.isEmpty() ? text("trino_user") : user;
  }

  /** The user and the engine, as far as they are known. */
  public String writer() {
    return Stream.of(user(), engine()).filter(part -> !part.isEmpty()).collect(joining(" · "));
  }

  public Optional<MergeRecord> merge() {
    return stored(MergeRecord.KEY, MergeRecord.class);
  }

  public Optional<RevertRecord> revert() {
    return stored(RevertRecord.KEY, RevertRecord.class);
  }

  private CommitEffect effect() {
    return stored(RowEffect.KEY, RowEffect.class)
        .map(CommitEffect::of)
        .orElseGet(() -> CommitEffect.inferred(snapshot.operation(), entries()));
  }

  /**
   * A record that is damaged or newer must not hide the history. It still shows as it is stored.
   */
  private <T> Optional<T> stored(String key, Class<T> type) {
    try {
      return StoredJson.find(entries(), key, type);
    } catch (SeracException unreadable) {
      return Optional.empty();
    }
  }

  private String text(String key) {
    return entries().getOrDefault(key, "").strip();
  }
}
