package serac.core.scan.manifest;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.iceberg.ManifestFile;
import serac.core.scan.prune.FlatSchema;
import serac.core.storage.TableFiles;

/** Manifests never change, so they are decoded once and planned from memory, within a budget. */
public final class ManifestCache {
  private static final long BUDGET = Math.min(Runtime.getRuntime().maxMemory() / 2, 1L << 30);

  private final Cache<ManifestKey, DecodedManifest> decoded =
      Caffeine.newBuilder()
          .maximumWeight(BUDGET >> 10)
          .<ManifestKey, DecodedManifest>weigher(
              (key, manifest) -> 1 + (int) (manifest.weight() >> 10))
          .expireAfterAccess(Duration.ofMinutes(30))
          .build();

  /**
   * The manifest with statistics for at least the {@code needed} fields; when one that is known
   * lacks some, more filters are likely to follow, so the {@code wanted} are decoded too.
   */
  public DecodedManifest get(
      ManifestFile manifest,
      TableFiles files,
      FlatSchema flat,
      Set<Integer> needed,
      Set<Integer> wanted) {
    ManifestKey key = ManifestKey.of(manifest, files, flat);
    DecodedManifest known = decoded.getIfPresent(key);
    if (known != null && known.stats().keySet().containsAll(needed)) {
      return known;
    }
    Set<Integer> fieldIds = new HashSet<>(needed);
    if (known != null) {
      fieldIds.addAll(wanted);
    }
    DecodedManifest fresh =
        (known == null ? DecodedManifest.read(manifest, files, flat) : known)
            .with(fieldIds, manifest, files);
    decoded.put(key, fresh);
    return fresh;
  }
}
