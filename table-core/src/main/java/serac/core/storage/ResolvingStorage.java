package serac.core.storage;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;
import org.jspecify.annotations.Nullable;
import serac.core.SeracException;

/**
 * Picks the storage by each location's scheme, and starts a client only when it is first needed.
 */
public final class ResolvingStorage implements Storage, SupportsStorageCredentials {
  private static final long serialVersionUID = 1;
  private final Storage local = new LocalStorage();
  private Map<String, String> properties = Map.of();
  private List<StorageCredential> credentials = List.of();
  private @Nullable Storage hadoop;
  private @Nullable Storage s3;

  /** For Iceberg's catalogs, which call {@link #initialize} next. */
  public ResolvingStorage() {}

  public ResolvingStorage(Map<String, String> properties) {
    this.properties = Map.copyOf(properties);
  }

  /** Whether the location is in a store that has no atomic rename. */
  public static boolean isObjectStore(String location) {
    return Locations.scheme(location).matches("s3[an]?");
  }

  @Override
  public void initialize(Map<String, String> given) {
    properties = Map.copyOf(given);
  }

  @Override
  public Map<String, String> properties() {
    return properties;
  }

  @Override
  public void setCredentials(List<StorageCredential> vended) {
    credentials = List.copyOf(vended);
  }

  @Override
  public List<StorageCredential> credentials() {
    return credentials;
  }

  @Override
  public InputFile newInputFile(String location) {
    return CachedFile.ifImmutable(at(location).newInputFile(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return at(location).newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    CachedFile.forget(location);
    at(location).deleteFile(location);
  }

  @Override
  public List<Entry> list(String folder) {
    return at(folder).list(folder);
  }

  @Override
  public boolean isFolder(String location) {
    return at(location).isFolder(location);
  }

  @Override
  public void createFolder(String location) {
    at(location).createFolder(location);
  }

  @Override
  public boolean deleteEmptyFolder(String location) {
    return at(location).deleteEmptyFolder(location);
  }

  @Override
  public boolean publish(String finished, String target) {
    return at(target).publish(finished, target);
  }

  private Storage at(String location) {
    String scheme = Locations.scheme(location);
    return switch (scheme) {
      case "file" -> local;
      case "hdfs", "viewfs", "webhdfs", "swebhdfs" -> hadoop();
      case "s3", "s3a", "s3n" -> s3();
      case "gs", "gcs" -> throw unsupported(location, "Google Cloud");
      case "abfs", "abfss", "wasb", "wasbs" -> throw unsupported(location, "Azure");
      default -> throw unsupported(location, scheme);
    };
  }

  private static SeracException unsupported(String location, String kind) {
    return new SeracException(
        tr(
            "Cannot reach %s: %s storage is not supported yet. Serac reads local files, HDFS and S3.",
            location, kind));
  }

  private synchronized Storage hadoop() {
    if (hadoop == null) {
      hadoop = new HadoopStorage(HadoopSettings.of(properties));
    }
    return hadoop;
  }

  private synchronized Storage s3() {
    if (s3 == null) {
      s3 = new S3Storage(properties, credentials);
    }
    return s3;
  }

  @Override
  public synchronized void close() {
    if (s3 != null) {
      s3.close();
      s3 = null;
    }
  }
}
