package serac.core.write.files;

import static serac.core.text.Messages.tr;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import serac.core.SeracException;
import serac.core.engine.Session;
import serac.core.sql.Sql;
import serac.core.table.TypeNames;

/**
 * Iceberg's transforms as SQL over carried rows. Those that are arithmetic run in DuckDB; for the
 * rest, DuckDB calls the library's own. A value whose result would overflow fails the query, since
 * filters would miss a row that was filed under the wrapped-around value.
 */
final class TransformSql {
  private static final Pattern SPELLING = Pattern.compile("([a-z]+)(?:\\[(\\d+)])?");
  private static final long MICROS_PER_HOUR = 3_600_000_000L;

  private final ScratchRowFormat format;
  private final Session session;

  TransformSql(ScratchRowFormat format, Session session) {
    this.format = format;
    this.session = session;
  }

  /** What follows ORDER BY. */
  List<String> orderBy(SortOrder order) {
    List<String> keys = new ArrayList<>();
    for (SortField field : order.fields()) {
      if (field.transform().isVoid()) {
        continue;
      }
      String key = apply(field.transform(), field.sourceId());
      String direction = " " + field.direction() + " " + field.nullOrder();
      if (TypeNames.isFloating(format.table().findType(field.sourceId()))) {
        // DuckDB ties the two zeros, and gives a column that is itself the key back without its
        // sign.
        keys.add(key + " * 1" + direction);
        keys.add("(%1$s = 0 AND NOT signbit(%1$s))".formatted(key) + direction);
      } else {
        keys.add(key + direction);
      }
    }
    return keys;
  }

  /** The transform of a field. Years, months, days and hours are counted from 1970. */
  String apply(Transform<?, ?> transform, int sourceId) {
    String value = format.value(sourceId);
    Type type = format.table().findType(sourceId);
    Matcher spelling = SPELLING.matcher(transform.toString());
    String overflow =
        "error(%s || CAST(%s AS VARCHAR) || '.')"
            .formatted(
                Sql.string(
                    tr(
                        "The result would be out of range, so %s of column %s cannot be computed for ",
                        transform, format.path(format.table().findField(sourceId)))),
                value);
    return switch (spelling.matches() ? spelling.group(1) : "") {
      case "identity" -> value;
      case "year" -> "(year(%s) - 1970)".formatted(date(value, type));
      case "month" -> "((year(%1$s) - 1970) * 12 + month(%1$s) - 1)".formatted(date(value, type));
      case "day" -> days(value, type);
      case "hour" ->
          "CASE WHEN %1$s NOT BETWEEN %2$s AND %3$s THEN %4$s ELSE %1$s END"
              .formatted(periods(value, type, 1), Integer.MIN_VALUE, Integer.MAX_VALUE, overflow);
      case "bucket" -> "CAST(%s AS INTEGER)".formatted(byLibrary(transform, value, type));
      case "truncate" ->
          truncate(transform, Integer.parseInt(spelling.group(2)), value, type, overflow);
      default ->
          throw new SeracException(
              tr(
                  "The table uses the transform %s, which Serac does not know, so it cannot write rows.",
                  transform));
    };
  }

  private static String date(String value, Type type) {
    return type instanceof Types.DateType
        ? value
        : "(DATE '1970-01-01' + %s)".formatted(days(value, type));
  }

  private static String days(String value, Type type) {
    return "CAST(%s AS INTEGER)"
        .formatted(
            type instanceof Types.DateType
                ? InternalValues.sql(value, type)
                : periods(value, type, 24));
  }

  /** DuckDB's division rounds towards zero, and a period must round down. */
  private static String periods(String value, Type type, int hours) {
    long length = hours * MICROS_PER_HOUR * (type instanceof Types.TimestampNanoType ? 1000 : 1);
    return "(%1$s // %2$s - CAST(%1$s %% %2$s < 0 AS INTEGER))"
        .formatted(InternalValues.sql(value, type), length);
  }

  private String truncate(
      Transform<?, ?> transform, int width, String value, Type type, String overflow) {
    return switch (type.typeId()) {
      case STRING -> "left(%s, %s)".formatted(value, width);
      case BINARY -> "array_slice(%s, 1, %s)".formatted(value, width);
      case DECIMAL ->
          "coalesce(TRY_CAST(%s AS %s), CASE WHEN %s IS NOT NULL THEN %s END)"
              .formatted(byLibrary(transform, value, type), type, value, overflow);
      default -> {
        boolean isInt = type instanceof Types.IntegerType;
        long least = (isInt ? Integer.MIN_VALUE : Long.MIN_VALUE) / width * width;
        // Readers work out the same sum as the library, in the column's own type.
        String sum = "(%s %% %2$s + %2$s::BIGINT)".formatted(value, width);
        yield "CASE WHEN %1$s < %2$s OR %3$s > %4$s THEN %5$s ELSE %1$s - %3$s %% %6$s END"
            .formatted(
                value, least, sum, isInt ? Integer.MAX_VALUE : Long.MAX_VALUE, overflow, width);
      }
    };
  }

  /** A call of a function that gives a bucket as a number, and any other result as text. */
  @SuppressWarnings("unchecked") // A bound transform takes the internal values of its type.
  private String byLibrary(Transform<?, ?> transform, String value, Type type) {
    Function<Object, Object> bound = ((Transform<Object, Object>) transform).bind(type);
    Class<?> internal = type.typeId().javaClass();
    boolean fromNumber = internal == Integer.class || internal == Long.class;
    boolean toNumber = transform.getResultType(type) instanceof Types.IntegerType;
    String name =
        "serac_transform_" + Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits());
    session.define(
        connection ->
            DuckDBFunctions.scalarFunction()
                .withName(name)
                .withParameter(fromNumber ? DuckDBColumnType.BIGINT : DuckDBColumnType.VARCHAR)
                .withReturnType(toNumber ? DuckDBColumnType.INTEGER : DuckDBColumnType.VARCHAR)
                .withVectorizedFunction(
                    (chunk, results) -> {
                      DuckDBReadableVector values = chunk.vector(0);
                      for (long row = 0, rows = chunk.rowCount(); row < rows; row++) {
                        if (values.isNull(row)) {
                          results.setNull(row);
                        } else if (toNumber) {
                          results.setInt(row, (Integer) bound.apply(read(values, row, type)));
                        } else {
                          results.setString(
                              row,
                              ((BigDecimal) bound.apply(read(values, row, type))).toPlainString());
                        }
                      }
                    })
                .register(connection));
    return "%s(%s)".formatted(name, InternalValues.sql(value, type));
  }

  private static Object read(DuckDBReadableVector values, long row, Type type) {
    Class<?> internal = type.typeId().javaClass();
    if (internal == Integer.class) {
      return (int) values.getLong(row);
    } else if (internal == Long.class) {
      return values.getLong(row);
    }
    return InternalValues.parse(values.getString(row), type);
  }
}
