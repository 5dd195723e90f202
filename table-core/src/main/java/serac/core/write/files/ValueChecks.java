package serac.core.write.files;

import static java.util.stream.Collectors.joining;
import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import serac.core.sql.Sql;
import serac.core.table.TypeNames;
import serac.core.text.Units;

/** SQL that looks at carried values at any depth, as the rows pass on their way to a file. */
final class ValueChecks {
  /** What a value of any type is taken to need, besides its text or bytes. */
  static final int BYTES_PER_VALUE = 8;

  /** Where the condition holds, the query fails with the message. Both are SQL. */
  record Check(String condition, String message) {
    private Check where(UnaryOperator<String> outer) {
      return new Check(outer.apply(condition), message);
    }
  }

  private final ScratchRowFormat format;

  ValueChecks(ScratchRowFormat format) {
    this.format = format;
  }

  /** The query, failing on NULL in a required field and on a fixed value of another length. */
  String refusingInvalid(String select) {
    return checked(select, everywhere(this::invalid));
  }

  private Stream<Check> invalid(String value, Types.NestedField field) {
    Stream.Builder<Check> checks = Stream.builder();
    if (field.isRequired()) {
      checks.add(
          new Check(
              value + " IS NULL",
              Sql.string(
                  tr(
                      "Column %s is required, but a row has NULL there. Give it a value, or drop its NOT NULL.",
                      format.path(field)))));
    }
    if (field.type() instanceof Types.FixedType fixed) {
      checks.add(
          new Check(
              "octet_length(%s) <> %s".formatted(value, fixed.length()),
              Sql.string(
                  tr(
                      "Column %s holds exactly %s, but a row has a value of another length there.",
                      format.path(field), Units.count(fixed.length(), "byte")))));
    }
    return checks.build();
  }

  /** A check for each place where -0.0 can be. */
  List<Check> negativeZeros(String message) {
    return everywhere(
        (value, field) ->
            TypeNames.isFloating(field.type())
                ? Stream.of(new Check("%1$s = 0 AND signbit(%1$s)".formatted(value), message))
                : Stream.empty());
  }

  /** The same rows, unless one meets a check. */
  String checked(String select, List<Check> checks) {
    String first = ScratchRowFormat.name(format.table().columns().get(0).fieldId());
    return checks.isEmpty()
        ? select
        : "SELECT * REPLACE (CASE %s ELSE %2$s END AS %2$s) FROM (%3$s)"
            .formatted(
                checks.stream()
                    .map(
                        check ->
                            "WHEN %s THEN error(%s)".formatted(check.condition(), check.message()))
                    .collect(joining(" ")),
                first,
                select);
  }

  private List<Check> everywhere(BiFunction<String, Types.NestedField, Stream<Check>> rule) {
    return format.table().columns().stream()
        .flatMap(column -> within(ScratchRowFormat.name(column.fieldId()), column, rule))
        .toList();
  }

  private Stream<Check> within(
      String value,
      Types.NestedField field,
      BiFunction<String, Types.NestedField, Stream<Check>> rule) {
    Stream<Check> inner =
        parts(field.type())
            .flatMap(
                part ->
                    field.type().isStructType()
                        ? within(format.member(value, part), part, rule)
                            .map(check -> check.where(held -> value + " IS NOT NULL AND " + held))
                        : within(element(part), part, rule)
                            .map(
                                check ->
                                    check.where(
                                        held ->
                                            "len(list_filter(%s, lambda %s: %s)) > 0"
                                                .formatted(
                                                    elements(value, field.type(), part),
                                                    element(part),
                                                    held))));
    return Stream.concat(rule.apply(value, field), inner);
  }

  /** About how many bytes a row takes in memory. */
  String rowBytes() {
    return sum(
        format.schema().columns().stream()
            .map(column -> bytes(column.name(), column.type()))
            .toList());
  }

  private String bytes(String value, Type type) {
    if (type.isStructType()) {
      return sum(parts(type).map(part -> bytes(format.member(value, part), part.type())).toList());
    } else if (type.isNestedType()) {
      return sum(
          parts(type)
              .map(
                  part ->
                      hasOneLength(part.type())
                          ? "%s * coalesce(%s(%s)::BIGINT, 0)"
                              .formatted(
                                  BYTES_PER_VALUE, type.isMapType() ? "cardinality" : "len", value)
                          : "coalesce(list_sum(list_transform(%s, lambda %s: %s))::BIGINT, 0)"
                              .formatted(
                                  elements(value, type, part),
                                  element(part),
                                  bytes(element(part), part.type())))
              .toList());
    }
    return hasOneLength(type)
        ? Integer.toString(BYTES_PER_VALUE)
        : "coalesce(%s(%s), 0)"
            .formatted(type instanceof Types.StringType ? "strlen" : "octet_length", value);
  }

  private static boolean hasOneLength(Type type) {
    return !(type.isNestedType()
        || type instanceof Types.StringType
        || type instanceof Types.BinaryType);
  }

  /** Balanced, because DuckDB limits how deep an expression may be. */
  private static String sum(List<String> terms) {
    int half = terms.size() / 2;
    return half == 0
        ? terms.get(0)
        : "(%s + %s)"
            .formatted(sum(terms.subList(0, half)), sum(terms.subList(half, terms.size())));
  }

  private static Stream<Types.NestedField> parts(Type type) {
    return type.isNestedType() ? type.asNestedType().fields().stream() : Stream.empty();
  }

  /** A list itself, or the list of a map's keys or values. */
  private static String elements(String value, Type holder, Types.NestedField part) {
    return holder.isListType()
        ? value
        : (holder.asMapType().keyId() == part.fieldId() ? "map_keys(" : "map_values(")
            + value
            + ")";
  }

  private static String element(Types.NestedField part) {
    return "e" + part.fieldId();
  }
}
