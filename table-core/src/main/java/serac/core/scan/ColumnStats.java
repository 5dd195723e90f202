package serac.core.scan;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.jspecify.annotations.Nullable;

/** One column's counts and bounds for every file of a manifest, in primitive arrays. */
final class ColumnStats {
  /** One kind of count. No array exists until some file has such a count. */
  static final class Counts {
    private long[] countsPlusOne = {};

    void put(int file, @Nullable Long count, int capacity) {
      if (count != null && count >= 0) {
        if (file >= countsPlusOne.length) {
          countsPlusOne = Arrays.copyOf(countsPlusOne, Math.max(capacity, file * 2 + 1));
        }
        countsPlusOne[file] = count + 1;
      }
    }

    @Nullable Long get(int file) {
      return file < countsPlusOne.length && countsPlusOne[file] > 0
          ? countsPlusOne[file] - 1
          : null;
    }
  }

  /** One kind of bound, as serialized, end to end. */
  static final class Bounds {
    private final BitSet present = new BitSet();
    private byte[] bytes = {};
    private int[] ends = {};

    /** Must be called for every file, in order. */
    void put(int file, @Nullable ByteBuffer bound, int capacity) {
      if (file >= ends.length) {
        ends = Arrays.copyOf(ends, Math.max(capacity, file * 2 + 1));
      }
      ends[file] = start(file);
      if (bound != null) {
        ends[file] += bound.remaining();
        if (ends[file] > bytes.length) {
          bytes =
              Arrays.copyOf(
                  bytes,
                  Math.max(
                      ends[file] + ends[file] / 2, capacity * Math.min(bound.remaining(), 16)));
        }
        bound.get(bound.position(), bytes, start(file), bound.remaining());
        present.set(file);
      }
    }

    @Nullable ByteBuffer get(int file) {
      return present.get(file)
          ? ByteBuffer.wrap(bytes, start(file), ends[file] - start(file))
          : null;
    }

    private int start(int file) {
      return file == 0 ? 0 : ends[file - 1];
    }

    private long weight() {
      return bytes.length + 4L * ends.length;
    }
  }

  final Counts values = new Counts();
  final Counts nulls = new Counts();
  final Counts nans = new Counts();
  final Bounds lower = new Bounds();
  final Bounds upper = new Bounds();

  /** {@code capacity} is how many files are expected. */
  void put(int index, DataFile file, Integer fieldId, int capacity) {
    values.put(index, lookUp(file.valueCounts(), fieldId), capacity);
    nulls.put(index, lookUp(file.nullValueCounts(), fieldId), capacity);
    nans.put(index, lookUp(file.nanValueCounts(), fieldId), capacity);
    lower.put(index, lookUp(file.lowerBounds(), fieldId), capacity);
    upper.put(index, lookUp(file.upperBounds(), fieldId), capacity);
  }

  /** About how many bytes of heap this takes. */
  long weight() {
    return 200
        + 8L
            * (values.countsPlusOne.length + nulls.countsPlusOne.length + nans.countsPlusOne.length)
        + lower.weight()
        + upper.weight();
  }

  private static <V> @Nullable V lookUp(@Nullable Map<Integer, V> byField, Integer fieldId) {
    return byField == null ? null : byField.get(fieldId);
  }
}
