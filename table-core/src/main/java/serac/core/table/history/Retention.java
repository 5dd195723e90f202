package serac.core.table.history;

import static serac.core.text.Messages.tr;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.SnapshotRef;
import serac.core.text.Units;

/**
 * How long a ref and its snapshots are kept. What is empty follows the table's properties.
 *
 * @param ref after this age of its snapshot, expiry drops the ref itself
 * @param minSnapshots how many of a branch's snapshots expiry always keeps
 * @param snapshots the age up to which expiry keeps a branch's snapshots
 */
public record Retention(
    Optional<Duration> ref, Optional<Integer> minSnapshots, Optional<Duration> snapshots) {
  public static final Retention DEFAULT =
      new Retention(Optional.empty(), Optional.empty(), Optional.empty());

  public static Retention of(SnapshotRef ref) {
    return new Retention(
        Optional.ofNullable(ref.maxRefAgeMs()).map(Duration::ofMillis),
        Optional.ofNullable(ref.minSnapshotsToKeep()),
        Optional.ofNullable(ref.maxSnapshotAgeMs()).map(Duration::ofMillis));
  }

  /** These settings, and the other's where these are empty. */
  public Retention over(Retention other) {
    return new Retention(
        ref.or(other::ref), minSnapshots.or(other::minSnapshots), snapshots.or(other::snapshots));
  }

  /** The largest of days, hours, minutes and milliseconds that counts the duration exactly. */
  public static ChronoUnit unitOf(Duration age) {
    return Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
        .filter(unit -> age.toMillis() % unit.getDuration().toMillis() == 0)
        .findFirst()
        .orElse(ChronoUnit.MILLIS);
  }

  /** Such as {@code kept 7 days, at least 5 snapshots}. */
  public String describe() {
    return equals(DEFAULT)
        ? tr("default retention")
        : Stream.of(
                ref.map(age -> tr("kept %s", text(age))),
                minSnapshots.map(count -> tr("at least %s", Units.count(count, "snapshot"))),
                snapshots.map(age -> tr("snapshots kept %s", text(age))))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(", "));
  }

  private static String text(Duration age) {
    ChronoUnit unit = unitOf(age);
    return Units.count(
        age.dividedBy(unit.getDuration()),
        switch (unit) {
          case DAYS -> "day";
          case HOURS -> "hour";
          case MINUTES -> "minute";
          default -> "millisecond";
        });
  }
}
