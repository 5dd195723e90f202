package serac.core.table;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import serac.core.sql.Sql;
import serac.core.text.Rows;

/** Iceberg's types as people read them: {@code struct<name: string>}, without field ids. */
public final class TypeNames {
  private TypeNames() {}

  public static String of(Type type) {
    return switch (type.typeId()) {
      case STRUCT ->
          type.asStructType().fields().stream()
              .map(field -> Sql.name(field.name()) + ": " + of(field.type()))
              .collect(Collectors.joining(", ", "struct<", ">"));
      case LIST -> "list<" + of(type.asListType().elementType()) + ">";
      case MAP ->
          "map<" + of(type.asMapType().keyType()) + ", " + of(type.asMapType().valueType()) + ">";
      default -> type.toString();
    };
  }

  public static boolean isNumeric(Type type) {
    return switch (type.typeId()) {
      case INTEGER, LONG, FLOAT, DOUBLE, DECIMAL -> true;
      default -> false;
    };
  }

  public static boolean isFloating(Type type) {
    return type instanceof Types.FloatType || type instanceof Types.DoubleType;
  }

  /** Whether it is a float or a double, or holds one at any depth. */
  public static boolean hasFloating(Type type) {
    return TypeUtil.find(type, TypeNames::isFloating) != null;
  }

  /** The header of rows that have these fields. */
  public static List<Rows.Column> columns(Schema schema) {
    return schema.columns().stream()
        .map(field -> new Rows.Column(field.name(), of(field.type()), isNumeric(field.type())))
        .toList();
  }
}
