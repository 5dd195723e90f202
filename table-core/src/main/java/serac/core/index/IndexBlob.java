package serac.core.index;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** What an index knows of one column of one data file. Safe for several threads. */
interface IndexBlob {
  /**
   * The positions that may hold one of the values, of which null stands for NULL; nothing when any
   * position may.
   */
  Optional<ImmutableRoaringBitmap> rowsWith(List<@Nullable Object> values);

  /** About how many bytes of heap this takes. */
  int weight();

  /** What it holds, by label and in order. */
  Map<String, String> describe();
}
