package serac.core.stream;

import static java.util.stream.Collectors.joining;
import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import serac.core.diff.RowEquality;
import serac.core.sql.ColumnPath;
import serac.core.sql.Dialect;

/**
 * The one definition of a stream's rows, for DuckDB and for Spark. Wherever a method takes {@code
 * events}, it is something to follow FROM that has the columns of {@link OrderedRows}.
 */
record StreamSql(Dialect dialect, StreamSpec spec, Schema schema, long inheritedThrough) {
  static final String OPERATIONS = tr("insert, update and delete, or c, r, u and d");
  private static final String KNOWN = "('insert', 'update', 'delete', 'c', 'r', 'u', 'd')";

  /** What the target holds. */
  String rows(String events) {
    String ranked =
        """
        SELECT e.*, ROW_NUMBER() OVER (
            PARTITION BY %s
            ORDER BY %s%s DESC NULLS LAST,
              e.%s DESC, e._file DESC, e._pos DESC) AS _newest
          FROM %s AS e"""
            .formatted(
                key("e"),
                spec.stitches() ? "" : inherited() + ",\n      ",
                of("e", spec.orderBy()),
                OrderedRows.SEQUENCE,
                events);
    if (spec.stitches()) {
      return "SELECT %s\nFROM (\n  %s) AS e\nGROUP BY %s"
          .formatted(
              schema.columns().stream().map(this::newestValue).collect(joining(", ")),
              ranked,
              key("e"));
    }
    return "SELECT %s\nFROM (\n  %s) AS e\nWHERE e._newest = 1\n  AND (%s\n    OR lower(%s) NOT IN ('delete', 'd'))"
        .formatted(columns(name -> "e." + name), ranked, inherited(), operation());
  }

  private String newestValue(Types.NestedField column) {
    String name = dialect.name(column.name());
    String value =
        dialect == Dialect.SPARK
            ? "min_by(e.%1$s, e._newest) FILTER (WHERE e.%1$s IS NOT NULL)".formatted(name)
            : RowEquality.leastBy(new RowEquality.Column("e." + name, column.type()), "e._newest");
    return value + " AS " + name;
  }

  /** The source of a MERGE: every row, with its key as {@link #sameKey} expects it. */
  String allRows(String events) {
    return "(SELECT r.*, %s, true AS _present FROM (%s) AS r)"
        .formatted(numberedKey("r"), rows(events));
  }

  /**
   * As {@link #allRows}, for the keys that occur in {@code touched}. A key that has no row is there
   * too, with {@code _present} NULL.
   */
  String rowsOfKeys(String events, String touched) {
    return """
        (WITH _keys AS (SELECT DISTINCT %s FROM %s AS n)
        SELECT r.*, k.* FROM _keys AS k LEFT JOIN (SELECT r.*, true AS _present FROM (%s) AS r) AS r ON %s)"""
        .formatted(
            numberedKey("n"),
            touched,
            rows(
                "(SELECT e.* FROM %s AS e SEMI JOIN _keys AS k ON %s)"
                    .formatted(events, sameKey("e", "k"))),
            sameKey("r", "k"));
  }

  /** NULL is a key like any other, as it is to ROW_NUMBER. */
  String sameKey(String row, String numbered) {
    return IntStream.range(0, spec.key().size())
        .mapToObj(
            i ->
                "(%s IS NOT DISTINCT FROM %s._key%s)"
                    .formatted(of(row, spec.key().get(i)), numbered, i))
        .collect(joining(" AND "));
  }

  /**
   * Whether the rows {@code t} and {@code s} differ. Spark cannot compare maps or variants, so
   * there they always may.
   */
  String differs() {
    if (dialect != Dialect.SPARK) {
      return "%s IS DISTINCT FROM %s".formatted(compared("t"), compared("s"));
    }
    return TypeUtil.find(schema, type -> type.isMapType() || type.isVariantType()) != null
        ? "true"
        : "(struct(%s)) IS DISTINCT FROM (struct(%s))"
            .formatted(columns(name -> "t." + name), columns(name -> "s." + name));
  }

  private String compared(String alias) {
    List<RowEquality.Column> columns =
        schema.columns().stream()
            .map(
                column ->
                    new RowEquality.Column(
                        alias + "." + dialect.name(column.name()), column.type()))
            .toList();
    return "row(%s)".formatted(String.join(", ", RowEquality.terms(columns)));
  }

  /** One event with an unknown operation, if there is any: the operation, then the key. */
  String unknownOperation(String events, long onlyEventsAfter) {
    return "SELECT %1$s AS _operation, %2$s FROM %3$s AS e WHERE e.%4$s > %5$s AND (lower(%1$s) NOT IN %6$s OR (%1$s IS NULL AND e.%4$s > %7$s)) LIMIT 1"
        .formatted(
            operation(),
            numberedKey("e"),
            events,
            OrderedRows.SEQUENCE,
            inheritedThrough,
            KNOWN,
            onlyEventsAfter);
  }

  /** A row if some key occurs twice. */
  String repeatedKey(String rows) {
    return "SELECT 1 FROM %s AS t GROUP BY %s HAVING count(*) > 1 LIMIT 1"
        .formatted(rows, key("t"));
  }

  /** A row if some part of a key is NULL. */
  String nullKey(String rows) {
    return "SELECT 1 FROM %s AS t WHERE %s LIMIT 1"
        .formatted(
            rows,
            spec.key().stream()
                .map(column -> of("t", column) + " IS NULL")
                .collect(joining(" OR ")));
  }

  private String inherited() {
    return "(e.%s <= %s OR %s IS NULL)"
        .formatted(OrderedRows.SEQUENCE, inheritedThrough, operation());
  }

  private String operation() {
    return of("e", spec.operation().orElseThrow());
  }

  private String key(String alias) {
    return spec.key().stream().map(column -> of(alias, column)).collect(joining(", "));
  }

  private String numberedKey(String alias) {
    return IntStream.range(0, spec.key().size())
        .mapToObj(i -> of(alias, spec.key().get(i)) + " AS _key" + i)
        .collect(joining(", "));
  }

  private String columns(UnaryOperator<String> expression) {
    return schema.columns().stream()
        .map(column -> expression.apply(dialect.name(column.name())))
        .collect(joining(", "));
  }

  private String of(String alias, ColumnPath column) {
    return alias + "." + dialect.path(column);
  }
}
