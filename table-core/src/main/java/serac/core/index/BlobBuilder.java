package serac.core.index;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Makes the blob for one column of one data file. */
public interface BlobBuilder {
  /** Takes a value in Iceberg's internal form, with its row's position in the file. */
  void add(int position, @Nullable Object value);

  ByteBuffer finish();
}
