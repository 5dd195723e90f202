package serac.core.scan.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.DeleteFile;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import serac.core.scan.manifest.DeleteManifestCache;
import serac.core.table.OpenTable;

/** Delete files never change, so the positions in each are read once, within a budget. */
public final class PositionCache {
  private static final long BUDGET = Runtime.getRuntime().maxMemory() / 16;

  /**
   * One Puffin file holds many deletion vectors. A moved table spells its data files its own way.
   */
  private record Key(String table, String location, long length, @Nullable Long offset) {}

  private final Cache<Key, Map<String, RoaringBitmap>> positions =
      Caffeine.newBuilder()
          .maximumWeight(BUDGET >> 10)
          .<Key, Map<String, RoaringBitmap>>weigher((key, byFile) -> kilobytes(byFile))
          .expireAfterAccess(Duration.ofMinutes(30))
          .build();

  private final DeleteManifestCache manifests = new DeleteManifestCache();

  /** The manifests that list the delete files. */
  DeleteManifestCache manifests() {
    return manifests;
  }

  /** The answer is shared, and must not be changed. */
  Map<String, RoaringBitmap> get(
      OpenTable table, DeleteFile delete, Supplier<Map<String, RoaringBitmap>> read) {
    return positions.get(
        new Key(
            table.metadata().location(),
            table.files().resolve(delete.location()),
            delete.fileSizeInBytes(),
            delete.contentOffset()),
        unused -> read.get());
  }

  private static int kilobytes(Map<String, RoaringBitmap> byFile) {
    return 1
        + (int)
            (byFile.entrySet().stream()
                    .mapToLong(
                        file -> 150 + file.getKey().length() + file.getValue().getLongSizeInBytes())
                    .sum()
                >> 10);
  }
}
