package serac.core.importing;

import static serac.core.importing.CellSpellings.matches;
import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import serac.core.SeracException;
import serac.core.engine.DuckTypes;
import serac.core.engine.ExactNames;
import serac.core.sql.Sql;
import serac.core.table.TypeNames;

/**
 * SQL that turns cells into values of a type, or fails the query with the row, the value and the
 * remedy. DuckDB's own casts would round numbers and drop offsets and unknown fields without a
 * word.
 */
final class CellConversions {
  static final String LEADING_ZERO = "\\s*[-+]?0\\d.*";
  static final String NOT_FINITE = "(?i)\\s*[-+]?(nan|inf|infinity)\\s*";
  private static final ExactNames NAMES = ExactNames.of(List.of());

  /** Every decimal number of this many digits survives being a double. */
  private static final int DOUBLE_DIGITS = 15;

  private final CellSpellings spellings;
  private final FileKind kind;

  CellConversions(CellSpellings spellings, FileKind kind) {
    this.spellings = spellings;
    this.kind = kind;
  }

  /** {@code asked} is whether a person chose the type, and so accepts that leading zeros go. */
  String of(FileCells.Column column, Type type, boolean asked) {
    String cell = column.cell();
    String name = Sql.name(column.name());
    if (!column.isText()) {
      return typed(column, type);
    }
    String value =
        text(cell, Boolean.toString(kind != FileKind.JSON_LINES || column.quoted()), type, name);
    return asked || !TypeNames.isNumeric(type)
        ? value
        : "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(
                matches(cell, LEADING_ZERO),
                failure(
                    cell,
                    name,
                    tr(
                        "whose leading zeros a number would lose. To drop them, set %s to %s.",
                        ImportFile.TYPE_OPTION, type)),
                value);
  }

  /** A value that has a type already must come back unchanged from the other. */
  private static String typed(FileCells.Column column, Type type) {
    String duckType = DuckTypes.of(type, NAMES);
    String cast = "TRY_CAST(%s AS %s)".formatted(column.cell(), duckType);
    return duckType.equalsIgnoreCase(column.stored()) || type.isVariantType()
        ? column.cell()
        : "CASE WHEN TRY_CAST(%1$s AS %2$s) IS NOT DISTINCT FROM %3$s THEN %1$s ELSE %4$s END"
            .formatted(
                cast,
                column.stored(),
                column.cell(),
                failure(
                    column.cell(),
                    Sql.name(column.name()),
                    tr("which does not fit %s without loss.", TypeNames.of(type))));
  }

  /** {@code verbatim} is false for a JSON number, which has been through a double. */
  private String text(String text, String verbatim, Type type, String path) {
    if (type.typeId() == Type.TypeID.STRING) {
      return text;
    }
    String value =
        type.isNestedType()
            ? new CellConversions(
                    new CellSpellings(".", Optional.empty(), spellings.dateFormats()),
                    FileKind.JSON_LINES)
                .nested("TRY_CAST(" + text + " AS JSON)", type, path)
            : primitive(text, verbatim, type, path);
    return "coalesce(%s, CASE WHEN trim(%s) <> '' THEN %s END)"
        .formatted(
            value,
            text,
            failure(
                text,
                path,
                tr("which cannot be read exactly as %s. %s", TypeNames.of(type), remedy(type))));
  }

  private String primitive(String text, String verbatim, Type type, String path) {
    String duckType = DuckTypes.of(type, NAMES);
    String number = spellings.number(text);
    String moment = spellings.moment(text);
    return switch (type.typeId()) {
      case BOOLEAN, UUID -> cast("trim(" + text + ")", duckType);
      case INTEGER, LONG -> exact(number, 0, duckType);
      case DECIMAL ->
          when(
              "(%s OR NOT contains(%s, '.') OR %s <= %s)"
                  .formatted(verbatim, number, significantDigits(number), DOUBLE_DIGITS),
              exact(number, ((Types.DecimalType) type).scale(), duckType));
      case FLOAT, DOUBLE ->
          "CASE WHEN %s THEN %s WHEN isfinite(%s) AND %s THEN %3$s END"
              .formatted(
                  matches(text, NOT_FINITE),
                  cast(text, duckType),
                  cast(number, duckType),
                  keepsWholeNumber(number, duckType));
      case DATE ->
          when(matches(moment, CellSpellings.ISO_DATE + "([ T][0:.]+)?"), cast(moment, duckType));
      case TIME ->
          when(
              matches("trim(" + text + ")", CellSpellings.CLOCK) + " AND " + fraction(text, 6),
              cast(text, duckType));
      case TIMESTAMP ->
          timestamp(moment, 6, ((Types.TimestampType) type).shouldAdjustToUTC(), duckType);
      case TIMESTAMP_NANO ->
          timestamp(moment, 9, ((Types.TimestampNanoType) type).shouldAdjustToUTC(), duckType);
      case BINARY, FIXED ->
          when(matches(text, "0x([0-9a-fA-F]{2})*"), "unhex(substr(" + text + ", 3))");
      default ->
          throw new SeracException(
              tr(
                  "Column %s is %s, which cannot be imported from text. Use a Parquet file.",
                  path, TypeNames.of(type)));
    };
  }

  private static String timestamp(String moment, int digits, boolean zoned, String duckType) {
    return when(
        fraction(moment, digits) + (zoned ? "" : " AND NOT " + hasOffset(moment)),
        cast(moment, duckType));
  }

  private String nested(String json, Type type, String path) {
    String part = "p" + type.asNestedType().fields().get(0).fieldId();
    if (type.isListType()) {
      return when(
          "json_type(" + json + ") = 'ARRAY'",
          "list_transform(%s::JSON[], lambda %s: %s)"
              .formatted(json, part, member(part, "$", type.asListType().elementType(), path)));
    }
    String isObject =
        "json_type(%1$s) = 'OBJECT' AND len(json_keys(%1$s)) = list_unique(json_keys(%1$s))"
            .formatted(json);
    if (type.isMapType()) {
      return when(
          isObject,
          "map_from_entries(list_transform(map_entries(%s::MAP(VARCHAR, JSON)), lambda %s: struct_pack(key := %s, value := %s)))"
              .formatted(
                  json,
                  part,
                  text(
                      "struct_extract_at(" + part + ", 1)",
                      "true",
                      type.asMapType().keyType(),
                      path),
                  member(
                      "struct_extract_at(" + part + ", 2)",
                      "$",
                      type.asMapType().valueType(),
                      path)));
    }
    List<Types.NestedField> fields = type.asStructType().fields();
    return when(
        "%s AND list_has_all([%s], json_keys(%s))"
            .formatted(
                isObject,
                fields.stream()
                    .map(field -> Sql.string(field.name()))
                    .collect(Collectors.joining(", ")),
                json),
        fields.stream()
            .map(
                field ->
                    Sql.quotedName(field.name())
                        + " := "
                        + member(
                            json,
                            "$.\""
                                + field.name().replace("\\", "\\\\").replace("\"", "\\\"")
                                + "\"",
                            field.type(),
                            path + "." + Sql.name(field.name())))
            .collect(Collectors.joining(", ", "struct_pack(", ")")));
  }

  private String member(String json, String jsonPath, Type type, String path) {
    return text(
        "(%s ->> %s)".formatted(json, Sql.string(jsonPath)),
        "json_type(%s, %s) = 'VARCHAR'".formatted(json, Sql.string(jsonPath)),
        type,
        path);
  }

  private String remedy(Type type) {
    String orType = tr("For a new table, %s can also keep it as a string.", ImportFile.TYPE_OPTION);
    if (TypeNames.isNumeric(type) && kind == FileKind.CSV) {
      return tr(
          "Set %s, %s or %s if one of them explains it. %s",
          ReadOption.DECIMAL.mention(),
          ReadOption.THOUSANDS.mention(),
          ReadOption.NULL.mention(),
          orType);
    }
    return switch (type.typeId()) {
      case DATE, TIMESTAMP, TIMESTAMP_NANO -> dateRemedy() + " " + orType;
      default -> orType;
    };
  }

  static String dateRemedy() {
    return tr(
        "Unless dates read like 2024-12-31, set %s, such as %%d/%%m/%%Y or %%m/%%d/%%Y, or %s, such as %%d.%%m.%%Y %%H:%%M.",
        ReadOption.DATE_FORMAT.mention(), ReadOption.TIMESTAMP_FORMAT.mention());
  }

  /** Only a number with an exponent needs arithmetic to tell whether the cast rounds it. */
  private static String exact(String number, int scale, String duckType) {
    String value = cast(number, duckType);
    return when(
        "CASE WHEN contains(lower(%1$s), 'e') THEN %2$s::DOUBLE = TRY_CAST(%1$s AS DOUBLE) ELSE %3$s END"
            .formatted(number, value, fraction(number, scale)),
        value);
  }

  /** A long run of digits is likely an id, which must not be rounded to its neighbour. */
  static String keepsWholeNumber(String number, String duckType) {
    return "(NOT %s OR coalesce(TRY_CAST(%s AS HUGEINT) = TRY_CAST(%s AS HUGEINT), false))"
        .formatted(matches(number, "[-+]?\\d+"), cast(number, duckType), number);
  }

  static String hasOffset(String moment) {
    return matches(moment, ".*" + CellSpellings.CLOCK + CellSpellings.OFFSET);
  }

  static String significantDigits(String number) {
    return "length(trim(regexp_replace(%s, '[eE].*|\\D', '', 'g'), '0'))".formatted(number);
  }

  private static String fraction(String text, int digits) {
    return "NOT regexp_matches(%s, '\\.\\d{%s}\\d*[1-9]')".formatted(text, digits);
  }

  private static String cast(String text, String duckType) {
    return "TRY_CAST(%s AS %s)".formatted(text, duckType);
  }

  private static String when(String condition, String value) {
    return "CASE WHEN %s THEN %s END".formatted(condition, value);
  }

  private static String failure(String value, String column, String why) {
    return "error('Row ' || n || %s || left(%s::VARCHAR, 80) || %s)"
        .formatted(Sql.string(" of column " + column + " is \""), value, Sql.string("\", " + why));
  }
}
