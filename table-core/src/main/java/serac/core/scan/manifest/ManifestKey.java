package serac.core.scan.manifest;

import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;
import serac.core.scan.prune.FlatSchema;
import serac.core.storage.TableFiles;

/** A manifest's entries inherit numbers from its list, and widening changes its partitions. */
record ManifestKey(
    String location,
    long length,
    long sequenceNumber,
    @Nullable Long firstRowId,
    Types.StructType partitionType) {
  static ManifestKey of(ManifestFile manifest, TableFiles files, FlatSchema flat) {
    return new ManifestKey(
        files.resolve(manifest.path()),
        manifest.length(),
        manifest.sequenceNumber(),
        manifest.firstRowId(),
        flat.spec(manifest.partitionSpecId()).partitionType());
  }
}
