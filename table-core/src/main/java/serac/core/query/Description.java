package serac.core.query;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import serac.core.engine.DuckTypes;
import serac.core.engine.ExactNames;
import serac.core.table.schema.SchemaOutline;

/** The answer to DESCRIBE of a table. DuckDB's own knows nothing of what Iceberg's schema says. */
final class Description {
  private Description() {}

  /** A query with the columns of DuckDB's answer, and a row for each of the schema's. */
  static String of(Schema schema) {
    ExactNames names = ExactNames.of(List.of());
    return schema.columns().stream()
        .map(
            column ->
                Stream.of(
                        Optional.of(column.name()),
                        Optional.of(DuckTypes.of(column.type(), names)),
                        Optional.of(column.isOptional() ? "YES" : "NO"),
                        Optional.of("PRI")
                            .filter(
                                unused -> schema.identifierFieldIds().contains(column.fieldId())),
                        SchemaOutline.defaultText(column),
                        Optional.ofNullable(column.doc()))
                    .map(
                        cell -> DuckTypes.literal(Types.StringType.get(), cell.orElse(null), names))
                    .collect(Collectors.joining(", ", "(", ")")))
        .collect(
            Collectors.joining(
                ", ",
                "FROM (VALUES ",
                ") AS described(column_name, column_type, \"null\", key, \"default\", extra)"));
  }
}
