package serac.core.diff;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import serac.core.table.TypeNames;

/**
 * When two stored values are the same, in DuckDB's SQL. Values are compared themselves, never their
 * hashes. NULL is NULL and NaN is NaN, as in GROUP BY; beyond that, the two zeros differ and the
 * order of a map's entries does not count, at any depth.
 */
public final class RowEquality {
  /** A column, or any expression, of a known type. */
  public record Column(String sql, Type type) {}

  private RowEquality() {}

  /** The expressions to group by, or to compare with IS NOT DISTINCT FROM. */
  public static List<String> terms(List<Column> columns) {
    return columns.stream()
        .flatMap(column -> terms(column.sql(), column.type(), 0).stream())
        .toList();
  }

  /** A condition that is never NULL. */
  public static String same(String one, String other, Type type) {
    List<String> left = terms(one, type, 0);
    List<String> right = terms(other, type, 0);
    return IntStream.range(0, left.size())
        .mapToObj(i -> "(%s IS NOT DISTINCT FROM %s)".formatted(left.get(i), right.get(i)))
        .collect(joining(" AND ", "(", ")"));
  }

  /**
   * A query in which equal rows cancel out. Each distinct row that is left has the columns, the
   * groups and, last, the sum of its copies.
   *
   * @param rows what follows FROM
   * @param groups further columns of plain types, within whose values rows are compared
   * @param copies the column that counts each row, negative for one that goes
   */
  public static String net(String rows, List<Column> columns, List<String> groups, String copies) {
    Stream<String> values =
        columns.stream()
            .map(
                column ->
                    isPlain(column.type())
                        ? column.sql()
                        : oneOfGroup(column) + " AS " + column.sql());
    List<String> qualified =
        terms(
            columns.stream()
                .map(column -> new Column("r." + column.sql(), column.type()))
                .toList());
    return "SELECT %1$s, sum(r.%2$s)::BIGINT AS %2$s FROM %3$s AS r GROUP BY %4$s HAVING sum(r.%2$s) <> 0"
        .formatted(
            Stream.concat(values, groups.stream()).collect(joining(", ")),
            copies,
            rows,
            Stream.concat(qualified.stream(), groups.stream()).collect(joining(", ")));
  }

  /**
   * An aggregate: the value that is not NULL and whose row has the least rank. Like {@code first},
   * {@code min_by} loses the sign of a nested zero.
   */
  public static String leastBy(Column column, String rank) {
    String value = column.sql();
    String plain = "min_by(%1$s, %2$s) FILTER (%1$s IS NOT NULL)".formatted(value, rank);
    return column.type().isNestedType() && TypeNames.hasFloating(column.type())
        ? "coalesce((list(%1$s) FILTER (%3$s))[list_position(list(%2$s) FILTER (%3$s), min(%2$s) FILTER (%1$s IS NOT NULL))], %4$s)"
            .formatted(value, rank, hasNegativeZero(value, column.type(), 0), plain)
        : plain;
  }

  /**
   * A float is put together from its two terms, which spares every group an aggregate. DuckDB's
   * {@code first} turns a negative zero inside a nested value positive. A list keeps it, but takes
   * too much memory to be made for every group.
   */
  private static String oneOfGroup(Column column) {
    String value = "r." + column.sql();
    if (TypeNames.isFloating(column.type())) {
      return "CASE WHEN %2$s THEN -abs(%1$s) WHEN %1$s = 0 THEN abs(%1$s) ELSE %1$s END"
          .formatted(value, hasNegativeZero(value, column.type(), 0));
    }
    return TypeNames.hasFloating(column.type())
        ? "coalesce((list(%1$s) FILTER (%2$s))[1], first(%1$s))"
            .formatted(value, hasNegativeZero(value, column.type(), 0))
        : "first(%s)".formatted(value);
  }

  private static String hasNegativeZero(String value, Type type, int depth) {
    if (!TypeNames.hasFloating(type)) {
      return "false";
    } else if (!type.isNestedType()) {
      return "(%1$s = 0 AND signbit(%1$s))".formatted(value);
    }
    List<Types.NestedField> fields = type.asNestedType().fields();
    if (type.isStructType()) {
      return IntStream.range(0, fields.size())
          .mapToObj(i -> hasNegativeZero(field(value, i), fields.get(i).type(), depth))
          .collect(joining(" OR ", "(", ")"));
    }
    return "list_contains(list_transform(%s, lambda %s: %s), true)"
        .formatted(
            type.isMapType() ? "map_entries(" + value + ")" : value,
            item(depth),
            hasNegativeZero(
                item(depth),
                type.isMapType() ? Types.StructType.of(fields) : fields.get(0).type(),
                depth + 1));
  }

  private static String item(int depth) {
    return "\"serac item " + depth + "\"";
  }

  private static String field(String struct, int index) {
    return "struct_extract_at(%s, %s)".formatted(struct, index + 1);
  }

  private static boolean isPlain(Type type) {
    return switch (type.typeId()) {
      case FLOAT, DOUBLE, MAP, VARIANT -> false;
      case STRUCT, LIST ->
          type.asNestedType().fields().stream().allMatch(field -> isPlain(field.type()));
      default -> true;
    };
  }

  private static List<String> terms(String value, Type type, int depth) {
    if (isPlain(type)) {
      return List.of(value);
    }
    String each = item(depth);
    return switch (type.typeId()) {
      case FLOAT, DOUBLE -> List.of(value, hasNegativeZero(value, type, depth));
      case STRUCT -> {
        List<String> terms = new ArrayList<>(List.of("(" + value + " IS NULL)"));
        terms.addAll(fields(value, type.asStructType().fields(), depth));
        yield terms;
      }
      case LIST ->
          List.of(
              "list_transform(%s, lambda %s: %s)"
                  .formatted(
                      value,
                      each,
                      packed(terms(each, type.asListType().elementType(), depth + 1))));
      case MAP ->
          List.of(
              "list_sort(list_transform(map_entries(%s), lambda %s: %s))"
                  .formatted(
                      value, each, packed(fields(each, type.asMapType().fields(), depth + 1))));
      default ->
          List.of("variant_typeof(%s)".formatted(value), "%s::JSON::VARCHAR".formatted(value));
    };
  }

  private static List<String> fields(String struct, List<Types.NestedField> fields, int depth) {
    return IntStream.range(0, fields.size())
        .boxed()
        .flatMap(i -> terms(field(struct, i), fields.get(i).type(), depth).stream())
        .toList();
  }

  private static String packed(List<String> terms) {
    return IntStream.range(0, terms.size())
        .mapToObj(i -> "t" + i + " := " + terms.get(i))
        .collect(joining(", ", "struct_pack(", ")"));
  }
}
