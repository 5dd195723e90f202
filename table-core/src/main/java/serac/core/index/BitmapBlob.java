package serac.core.index;

import static serac.core.text.Messages.tr;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;
import serac.core.text.Units;

/**
 * The positions of NULL and of each value, as Roaring bitmaps. A file with too many values keeps
 * only those of NULL.
 */
final class BitmapBlob implements IndexBlob {
  private static final int TOO_MANY = -1;
  private final int bytes;
  private final ImmutableRoaringBitmap nulls;
  private final boolean complete;
  private final Map<ByteBuffer, ByteBuffer> bitmaps = new HashMap<>();

  BitmapBlob(ByteBuffer blob) {
    this.bytes = blob.remaining();
    this.nulls = new ImmutableRoaringBitmap(sized(blob));
    int count = blob.getInt();
    this.complete = count != TOO_MANY;
    for (int i = 0; i < count; i++) {
      bitmaps.put(sized(blob), sized(blob));
    }
  }

  private static ByteBuffer sized(ByteBuffer blob) {
    int length = blob.getInt();
    ByteBuffer part = blob.slice(blob.position(), length);
    blob.position(blob.position() + length);
    return part;
  }

  @Override
  public Optional<ImmutableRoaringBitmap> rowsWith(List<@Nullable Object> values) {
    MutableRoaringBitmap rows = new MutableRoaringBitmap();
    for (Object value : values) {
      if (value == null) {
        rows.or(nulls);
      } else if (!complete) {
        return Optional.empty();
      } else {
        Optional.ofNullable(bitmaps.get(IndexKeys.of(value)))
            .ifPresent(bitmap -> rows.or(new ImmutableRoaringBitmap(bitmap)));
      }
    }
    return Optional.of(rows);
  }

  @Override
  public int weight() {
    return bytes + 160 * (1 + bitmaps.size());
  }

  static final class Builder implements BlobBuilder {
    private final int maxValues;
    private final RoaringBitmap nulls = new RoaringBitmap();
    private final Map<ByteBuffer, RoaringBitmap> bitmaps = new LinkedHashMap<>();

    Builder(int maxValues) {
      this.maxValues = maxValues;
    }

    @Override
    public void add(int position, @Nullable Object value) {
      if (value == null) {
        nulls.add(position);
      } else if (bitmaps.size() <= maxValues) {
        bitmaps.computeIfAbsent(IndexKeys.of(value), key -> new RoaringBitmap()).add(position);
      }
    }

    @Override
    public ByteBuffer finish() {
      ByteArrayOutputStream blob = new ByteArrayOutputStream();
      try (DataOutputStream out = new DataOutputStream(blob)) {
        write(nulls, out);
        boolean complete = bitmaps.size() <= maxValues;
        out.writeInt(complete ? bitmaps.size() : TOO_MANY);
        if (complete) {
          for (Map.Entry<ByteBuffer, RoaringBitmap> entry : bitmaps.entrySet()) {
            out.writeInt(entry.getKey().remaining());
            out.write(ByteBuffers.toByteArray(entry.getKey()));
            write(entry.getValue(), out);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return ByteBuffer.wrap(blob.toByteArray());
    }

    private static void write(RoaringBitmap bitmap, DataOutputStream out) throws IOException {
      bitmap.runOptimize();
      out.writeInt(bitmap.serializedSizeInBytes());
      bitmap.serialize(out);
    }
  }

  @Override
  public Map<String, String> describe() {
    return new TreeMap<>(
        Map.of(
            tr("Distinct values"),
            complete ? Units.count(bitmaps.size()) : tr("too many to index"),
            tr("Rows with NULL"),
            Units.count(nulls.getLongCardinality())));
  }
}
