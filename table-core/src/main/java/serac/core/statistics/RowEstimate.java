package serac.core.statistics;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.expressions.Expression;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;
import serac.core.filter.Condition;
import serac.core.filter.Filter;
import serac.core.query.Queries;
import serac.core.query.Source;
import serac.core.scan.Scan;
import serac.core.table.PlainValues;
import serac.core.text.Rows;
import serac.core.text.Values;

/**
 * Guesses how many rows a condition returns, as an optimiser would: within a partition, values are
 * spread evenly and columns are independent.
 */
public final class RowEstimate {
  /** For a range over values that have no distance between them, such as text. */
  private static final double UNKNOWN_RANGE = 1.0 / 3;

  private final Map<Integer, ColumnFigures> columns;

  private final Map<Integer, ColumnFigures> table;

  private RowEstimate(List<ColumnFigures> columns, Map<Integer, ColumnFigures> table) {
    this.columns = byId(columns);
    this.table = table;
  }

  private static Map<Integer, ColumnFigures> byId(List<ColumnFigures> columns) {
    return columns.stream().collect(Collectors.toMap(ColumnFigures::fieldId, column -> column));
  }

  /**
   * Empty without statistics of every column that the filter compares. Parts that compare no column
   * with a value count as true.
   */
  public static OptionalLong of(TableStatistics statistics, Filter filter) {
    Condition condition = filter.needs().condition();
    Set<Integer> analysed =
        statistics.columns().stream()
            .filter(column -> column.nullFraction() != null)
            .map(ColumnFigures::fieldId)
            .collect(Collectors.toSet());
    if (statistics.rows().isEmpty()
        || (!filter.isNone() && condition.equals(Condition.ALWAYS))
        || !condition.tests().allMatch(test -> analysed.contains(test.fieldId()))) {
      return OptionalLong.empty();
    }
    Map<Integer, ColumnFigures> table = byId(statistics.columns());
    return OptionalLong.of(
        Math.round(
            statistics.partitions().stream()
                .mapToDouble(
                    partition ->
                        partition.rows()
                            * new RowEstimate(partition.columns(), table).share(condition))
                .sum()));
  }

  private double share(Condition condition) {
    if (condition instanceof Condition.Test test) {
      return share(test);
    }
    if (condition instanceof Condition.Any any) {
      return 1
          - any.parts().stream()
              .mapToDouble(part -> 1 - share(part))
              .reduce(1, (one, other) -> one * other);
    }
    double share = 1;
    Map<Integer, Double> ranges = new HashMap<>();
    for (Condition part : ((Condition.All) condition).parts()) {
      if (part instanceof Condition.Test test
          && isRange(test)
          && !Double.isNaN(position(column(test).min()))) {
        // Two limits on one column are not independent: each cuts off its own end.
        ranges.merge(
            test.fieldId(),
            share(test),
            (one, other) -> Math.max(0, one + other - present(column(test))));
      } else {
        share *= share(part);
      }
    }
    return ranges.values().stream().reduce(share, (one, other) -> one * other);
  }

  private double share(Condition.Test test) {
    double present = present(column(test));
    return switch (test.operation()) {
      case IS_NULL -> 1 - present;
      case IS_NAN -> 0;
      case EQ, IN -> present * equal(test);
      case NOT_EQ, NOT_IN -> present * (1 - equal(test));
      case LT -> present * below(test);
      case LT_EQ -> present * Math.min(1, below(test) + equal(test));
      case GT -> present * Math.max(0, 1 - below(test) - equal(test));
      case GT_EQ -> present * (1 - below(test));
      default -> present;
    };
  }

  private double equal(Condition.Test test) {
    ColumnFigures column = column(test);
    long inside =
        test.values().stream()
            .filter(
                value ->
                    column.min() != null
                        && compare(column, value, column.min()) >= 0
                        && compare(column, value, column.max()) <= 0)
            .count();
    return Math.min(1, (double) inside / Math.max(1, candidates(column)));
  }

  /**
   * How many of the table's values lie within a partition's bounds. A small partition has only some
   * of them.
   */
  private double candidates(ColumnFigures column) {
    ColumnFigures whole = requireNonNull(table.get(column.fieldId()));
    double span =
        (position(column.max()) - position(column.min()))
            / (position(whole.max()) - position(whole.min()));
    return Math.max(
        (double) requireNonNull(column.distinct()),
        Double.isNaN(span) ? 0 : span * (double) requireNonNull(whole.distinct()));
  }

  /** The share of the values that are less than the test's. */
  private double below(Condition.Test test) {
    ColumnFigures column = column(test);
    Object value = test.values().get(0);
    if (column.min() == null || compare(column, value, column.min()) <= 0) {
      return 0;
    }
    if (compare(column, value, column.max()) > 0) {
      return 1;
    }
    double min = position(column.min());
    double along =
        (position(PlainValues.of(column.type(), value)) - min) / (position(column.max()) - min);
    return Double.isNaN(along) ? UNKNOWN_RANGE : along * (1 - equal(test));
  }

  private static int compare(ColumnFigures column, Object internal, @Nullable Object bound) {
    Object plain = requireNonNull(PlainValues.of(column.type(), internal));
    double difference = position(plain) - position(bound);
    return Double.isNaN(difference)
        ? Values.text(plain).compareTo(Values.text(requireNonNull(bound)))
        : (int) Math.signum(difference);
  }

  /** Where a plain value lies on a line; NaN for one that has no such place. */
  public static double position(@Nullable Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    } else if (value instanceof LocalDate date) {
      return (double) date.toEpochDay();
    } else if (value instanceof LocalTime time) {
      return (double) time.toNanoOfDay();
    } else if (value instanceof LocalDateTime time) {
      return position(time.atOffset(ZoneOffset.UTC));
    }
    return value instanceof OffsetDateTime time
        ? time.toEpochSecond() + time.getNano() / 1e9
        : Double.NaN;
  }

  private ColumnFigures column(Condition.Test test) {
    return requireNonNull(columns.get(test.fieldId()));
  }

  private static double present(ColumnFigures column) {
    return 1 - requireNonNull(column.nullFraction());
  }

  private static boolean isRange(Condition.Test test) {
    return EnumSet.of(
            Expression.Operation.LT,
            Expression.Operation.LT_EQ,
            Expression.Operation.GT,
            Expression.Operation.GT_EQ)
        .contains(test.operation());
  }

  /** The rows that the scan really returns, reading only the columns of its condition. */
  public static long count(Scan scan, Queries queries, Progress progress) {
    Filter filter = scan.filter();
    try (Rows rows =
        queries.run(
            "SELECT count(*) FROM t" + (filter.isNone() ? "" : " WHERE " + filter.sql()),
            name -> Optional.of(new Source.Stored(scan.state())),
            filter.zone(),
            progress)) {
      return ((Number) requireNonNull(requireNonNull(rows.next()).get(0))).longValue();
    }
  }
}
