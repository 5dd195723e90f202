package serac.core.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value part by part, through structs, lists and maps.
 *
 * @param struct makes a struct of its converted fields
 * @param leaf converts a value that has no parts in the schema
 */
record ValueWalk(
    BiFunction<Types.StructType, List<@Nullable Object>, Object> struct,
    BiFunction<Type, Object, @Nullable Object> leaf) {
  @Nullable Object convert(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.typeId()) {
      case STRUCT ->
          struct.apply(type.asStructType(), fields(type.asStructType(), (StructLike) value));
      case LIST ->
          ((Collection<?>) value)
              .stream().map(element -> convert(type.asListType().elementType(), element)).toList();
      case MAP -> entries(type.asMapType(), (Map<?, ?>) value);
      default -> leaf.apply(type, value);
    };
  }

  private List<@Nullable Object> fields(Types.StructType type, StructLike value) {
    List<@Nullable Object> fields = new ArrayList<>();
    for (int i = 0; i < type.fields().size(); i++) {
      fields.add(convert(type.fields().get(i).type(), value.get(i, Object.class)));
    }
    return fields;
  }

  private Map<@Nullable Object, @Nullable Object> entries(Types.MapType type, Map<?, ?> map) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    map.forEach(
        (key, value) ->
            entries.put(convert(type.keyType(), key), convert(type.valueType(), value)));
    return entries;
  }
}
