package serac.app.ui;

import static java.util.stream.Collectors.joining;
import static serac.app.ui.Messages.tr;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import serac.core.table.history.Retention;
import serac.core.text.Units;
import serac.core.text.Values;

/** Counts and times in the interface's language. */
public final class Words {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Words() {}

  public static String rows(long count) {
    return count == 1 ? tr("1 row") : tr("%s rows", Units.count(count));
  }

  public static String files(long count) {
    return count == 1 ? tr("1 file") : tr("%s files", Units.count(count));
  }

  public static String columns(long count) {
    return count == 1 ? tr("1 column") : tr("%s columns", Units.count(count));
  }

  public static String partitions(long count) {
    return count == 1 ? tr("1 partition") : tr("%s partitions", Units.count(count));
  }

  /** {@code +4,210} or {@code −12}. */
  public static String signed(long count) {
    return (count < 0 ? "−" : "+") + Units.count(Math.abs(count));
  }

  public static String time(long epochMillis) {
    return TIME.format(Instant.ofEpochMilli(epochMillis));
  }

  /** An age for the last month, and the date beyond that. */
  public static String ago(long epochMillis) {
    Duration age = Duration.between(Instant.ofEpochMilli(epochMillis), Instant.now());
    if (age.toMinutes() < 0 || age.toDays() > 30) {
      return LocalDate.ofInstant(Instant.ofEpochMilli(epochMillis), ZoneOffset.UTC).toString();
    } else if (age.toDays() > 1) {
      return tr("%d days ago", age.toDays());
    } else if (age.toHours() > 1) {
      return tr("%d hours ago", age.toHours());
    }
    return age.toMinutes() > 1 ? tr("%d minutes ago", age.toMinutes()) : tr("just now");
  }

  /** A value on one line, or a dash where none is recorded. */
  public static String value(@Nullable Object value) {
    return value == null ? "–" : Values.text(value).replace('\n', '↵');
  }

  /** Such as {@code kept 7 days, at least 5 snapshots}. */
  public static String retention(Retention retention) {
    if (retention.equals(Retention.DEFAULT)) {
      return tr("default retention");
    }
    return Stream.of(
            retention.ref().map(age -> tr("kept %s", duration(age))),
            retention
                .minSnapshots()
                .map(
                    count ->
                        count == 1
                            ? tr("at least 1 snapshot")
                            : tr("at least %s snapshots", Units.count(count))),
            retention.snapshots().map(age -> tr("snapshots kept %s", duration(age))))
        .flatMap(Optional::stream)
        .collect(joining(", "));
  }

  private static String duration(Duration age) {
    ChronoUnit unit = Retention.unitOf(age);
    long count = age.dividedBy(unit.getDuration());
    String number = Units.count(count);
    return switch (unit) {
      case DAYS -> count == 1 ? tr("1 day") : tr("%s days", number);
      case HOURS -> count == 1 ? tr("1 hour") : tr("%s hours", number);
      case MINUTES -> count == 1 ? tr("1 minute") : tr("%s minutes", number);
      default -> tr("%s ms", number);
    };
  }
}
