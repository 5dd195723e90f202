package serac.core.catalog;

import serac.core.storage.Locations;

/** What a place is, as far as its spelling tells. */
public enum ConnectionKind {
  /** A folder, metadata file or SQLite catalog on this computer. */
  LOCAL,
  REST,
  POSTGRESQL,
  HIVE,
  GLUE,
  /** A warehouse, table or metadata file on HDFS. */
  HDFS,
  /** A warehouse, table or metadata file on an object store. */
  S3;

  public static ConnectionKind of(String place) {
    return switch (Locations.scheme(place)) {
      case "file" -> LOCAL;
      case "http", "https" -> REST;
      case "jdbc" -> POSTGRESQL;
      case "thrift" -> HIVE;
      case "glue" -> GLUE;
      case "hdfs", "viewfs", "webhdfs", "swebhdfs" -> HDFS;
      default -> S3;
    };
  }
}
