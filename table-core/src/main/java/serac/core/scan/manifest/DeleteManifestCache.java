package serac.core.scan.manifest;

import static serac.core.text.Messages.tr;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import serac.core.SeracException;
import serac.core.scan.prune.FlatSchema;
import serac.core.storage.TableFiles;

/** Delete manifests never change, so each is read once, within a budget. */
public final class DeleteManifestCache {
  /** An entry takes about a kilobyte. */
  private static final long MAX_ENTRIES = Runtime.getRuntime().maxMemory() / 32 / 1024;

  private static final List<String> COLUMNS =
      List.of(
          "content",
          "file_path",
          "file_format",
          "partition",
          "record_count",
          "file_size_in_bytes",
          "equality_ids",
          "lower_bounds",
          "upper_bounds",
          "referenced_data_file",
          "content_offset",
          "content_size_in_bytes");

  private final Cache<ManifestKey, List<DeleteFile>> entries =
      Caffeine.newBuilder()
          .maximumWeight(MAX_ENTRIES)
          .<ManifestKey, List<DeleteFile>>weigher((key, deletes) -> 1 + deletes.size())
          .expireAfterAccess(Duration.ofMinutes(30))
          .build();

  /** Read outside the cache's lock, which would hold up the requests for other manifests. */
  List<DeleteFile> get(ManifestFile manifest, TableFiles files, FlatSchema flat) {
    ManifestKey key = ManifestKey.of(manifest, files, flat);
    List<DeleteFile> deletes = entries.getIfPresent(key);
    if (deletes == null) {
      deletes = read(manifest, files, flat);
      entries.put(key, deletes);
    }
    return deletes;
  }

  private static List<DeleteFile> read(ManifestFile manifest, TableFiles files, FlatSchema flat) {
    List<DeleteFile> deletes = new ArrayList<>();
    try (ManifestReader<DeleteFile> reader =
        ManifestFiles.readDeleteManifest(manifest, files, flat.specs())) {
      reader.select(COLUMNS).forEach(deletes::add);
    } catch (IOException | RuntimeException e) {
      throw SeracException.unreadable(tr("delete manifest %s", manifest.path()), e);
    }
    DecodedManifest.requireWhole(manifest, deletes.size());
    return deletes;
  }
}
