package serac.core.model;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** A random condition, and its truth by SQL's rules, where null is unknown. */
record Where(String sql, Function<Map<Integer, Object>, Boolean> truth) {
  private static final Map<String, IntPredicate> COMPARISONS =
      new TreeMap<>(
          Map.of(
              "=",
              order -> order == 0,
              "<>",
              order -> order != 0,
              "<",
              order -> order < 0,
              "<=",
              order -> order <= 0,
              ">",
              order -> order > 0,
              ">=",
              order -> order >= 0));

  boolean holds(Map<Integer, Object> row) {
    return Boolean.TRUE.equals(truth.apply(row));
  }

  static Where random(List<Column> columns, Dice dice) {
    return random(columns, dice, 2);
  }

  private static Where random(List<Column> columns, Dice dice, int depth) {
    return switch (depth == 0 ? 3 : dice.below(6)) {
      case 0 ->
          random(columns, dice, depth - 1).join("AND", false, random(columns, dice, depth - 1));
      case 1 -> random(columns, dice, depth - 1).join("OR", true, random(columns, dice, depth - 1));
      case 2 -> random(columns, dice, depth - 1).not();
      default -> test(dice.pick(columns), dice);
    };
  }

  private static Where test(Column column, Dice dice) {
    Kind.Value value = column.kind().value(dice);
    Kind.Value other = column.kind().valueOrNull(dice);
    return switch (dice.below(6)) {
      case 0 -> new Where(column.sql() + " IS NULL", row -> column.in(row) == null);
      case 1 ->
          new Where(
              "%s IN (%s, %s)".formatted(column.sql(), typed(column, value), typed(column, other)),
              compare(column, "=", value).join("OR", true, compare(column, "=", other)).truth());
      default -> compare(column, dice.pick(List.copyOf(COMPARISONS.keySet())), value);
    };
  }

  /** DuckDB would make a decimal of 'NaN' in a list with 0.25. */
  private static String typed(Column column, Kind.Value value) {
    return column.kind() == Kind.FLOAT ? "(" + value.sql() + ")::DOUBLE" : value.sql();
  }

  @SuppressWarnings("unchecked") // All of a kind's values are of one comparable class.
  private static Where compare(Column column, String operator, Kind.Value value) {
    return new Where(
        column.sql() + " " + operator + " " + value.sql(),
        row ->
            (column.in(row) == null || value.plain() == null)
                ? null
                : COMPARISONS
                    .get(operator)
                    .test(((Comparable<Object>) column.in(row)).compareTo(value.plain())));
  }

  private Where not() {
    return new Where("NOT (" + sql + ")", truth.andThen(known -> known == null ? null : !known));
  }

  private Where join(String operator, boolean decisive, Where other) {
    return new Where(
        "(" + sql + ") " + operator + " (" + other.sql + ")",
        row -> {
          List<Boolean> both = Arrays.asList(truth.apply(row), other.truth.apply(row));
          return both.contains(decisive)
              ? Boolean.valueOf(decisive)
              : both.contains(null) ? null : Boolean.valueOf(!decisive);
        });
  }
}
