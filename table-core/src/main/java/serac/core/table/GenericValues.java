package serac.core.table;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Turns Iceberg's internal values, such as days since 1970, into those that generic records hold.
 */
public final class GenericValues {
  private GenericValues() {}

  /**
   * A number of a wider type than asked for is narrowed, as partitions have a field's widest type.
   */
  public static @Nullable Object of(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.typeId()) {
      case STRUCT -> struct(type.asStructType(), (StructLike) value);
      case LIST ->
          ((Collection<?>) value)
              .stream().map(element -> of(type.asListType().elementType(), element)).toList();
      case MAP -> map(type.asMapType(), (Map<?, ?>) value);
      case INTEGER -> Integer.valueOf(((Number) value).intValue());
      case FLOAT -> Float.valueOf(((Number) value).floatValue());
      case BINARY, GEOMETRY, GEOGRAPHY, VARIANT -> value;
      default -> PlainValues.of(type, value);
    };
  }

  private static Record struct(Types.StructType type, StructLike struct) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < type.fields().size(); i++) {
      record.set(i, of(type.fields().get(i).type(), struct.get(i, Object.class)));
    }
    return record;
  }

  private static Map<@Nullable Object, @Nullable Object> map(Types.MapType type, Map<?, ?> map) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    map.forEach((key, value) -> entries.put(of(type.keyType(), key), of(type.valueType(), value)));
    return entries;
  }
}
