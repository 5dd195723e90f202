package serac.core.table;

import java.util.List;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Turns Iceberg's internal values, such as days since 1970, into those that generic records hold.
 */
public final class GenericValues {
  private static final ValueWalk WALK = new ValueWalk(GenericValues::struct, GenericValues::leaf);

  private GenericValues() {}

  /**
   * A number of a wider type than asked for is narrowed, as partitions have a field's widest type.
   */
  public static @Nullable Object of(Type type, @Nullable Object value) {
    return WALK.convert(type, value);
  }

  private static @Nullable Object leaf(Type type, Object value) {
    return switch (type.typeId()) {
      case INTEGER -> Integer.valueOf(((Number) value).intValue());
      case FLOAT -> Float.valueOf(((Number) value).floatValue());
      case BINARY, GEOMETRY, GEOGRAPHY, VARIANT -> value;
      default -> PlainValues.of(type, value);
    };
  }

  private static Record struct(Types.StructType type, List<@Nullable Object> values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.size(); i++) {
      record.set(i, values.get(i));
    }
    return record;
  }
}
