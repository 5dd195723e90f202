package serac.core.index;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;

/**
 * Values as bytes that are equal just when SQL finds the values equal, before and after a column is
 * widened.
 */
final class IndexKeys {
  private IndexKeys() {}

  static ByteBuffer of(Object value) {
    if (value instanceof Integer || value instanceof Long) {
      return eightBytes(((Number) value).longValue());
    } else if (value instanceof Float || value instanceof Double) {
      // Adding zero turns -0 into 0, and all NaNs give the same bits.
      return eightBytes(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
    } else if (value instanceof BigDecimal decimal) {
      return ByteBuffer.wrap(decimal.unscaledValue().toByteArray());
    } else if (value instanceof Boolean truth) {
      return eightBytes(truth ? 1 : 0);
    } else if (value instanceof UUID uuid) {
      return UUIDUtil.convertToByteBuffer(uuid);
    }
    return ByteBuffer.wrap(
        value instanceof CharSequence text
            ? text.toString().getBytes(StandardCharsets.UTF_8)
            : ByteBuffers.toByteArray((ByteBuffer) value));
  }

  /** The same for types whose keys agree: a type and those it can be widened to. */
  static String family(Type type) {
    return switch (type.typeId()) {
      case INTEGER -> "long";
      case FLOAT -> "double";
      case DECIMAL -> "decimal(*, " + ((Types.DecimalType) type).scale() + ")";
      default -> type.toString();
    };
  }

  private static ByteBuffer eightBytes(long value) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, value);
  }
}
