package serac.core.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;
import org.apache.iceberg.puffin.BlobMetadata;
import serac.core.storage.TableFiles;

/**
 * Index files never change, so their footers and the blobs that were looked at stay in bounded
 * memory.
 */
public final class IndexCache {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 16;
  private static final int BYTES_PER_ENTRY = 1000;

  private record Place(String file, long offset) {}

  private final Cache<String, Map<BlobKey, BlobMetadata>> directories =
      Caffeine.newBuilder()
          .maximumWeight(MAX_BYTES / BYTES_PER_ENTRY)
          .<String, Map<BlobKey, BlobMetadata>>weigher((file, blobs) -> blobs.size() + 1)
          .build();
  private final Cache<Place, IndexBlob> blobs =
      Caffeine.newBuilder()
          .maximumWeight(MAX_BYTES)
          .<Place, IndexBlob>weigher((place, blob) -> blob.weight())
          .build();

  Map<BlobKey, BlobMetadata> directory(TableFiles files, String location, IndexKind kind) {
    return directories.get(
        files.identity(location),
        unused -> {
          try (PuffinFile file = new PuffinFile(files, location)) {
            return BlobKey.directory(file, kind);
          }
        });
  }

  IndexBlob blob(TableFiles files, String location, IndexKind kind, BlobMetadata blob) {
    return blobs.get(
        new Place(files.identity(location), blob.offset()),
        unused -> {
          try (PuffinFile file = new PuffinFile(files, location)) {
            return kind.decode(file.read(blob));
          }
        });
  }
}
