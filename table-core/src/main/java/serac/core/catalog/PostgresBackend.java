package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.UncheckedSQLException;
import serac.core.SeracException;
import serac.core.storage.LocalStorage;
import serac.core.storage.ResolvingStorage;
import serac.core.storage.Storage;

/** A JDBC catalog in a PostgreSQL database. */
final class PostgresBackend {
  private static final String UNDEFINED_TABLE = "42P01";

  private PostgresBackend() {}

  /** With {@code create}, a database that has no catalog tables gets them. */
  static Backend open(String url, Map<String, String> given, boolean create) {
    if (!given.containsKey(CatalogProperties.WAREHOUSE_LOCATION)) {
      throw new SeracException(
          tr(
              "A JDBC catalog needs the property warehouse: the folder in which it keeps new tables."));
    }
    Map<String, String> properties =
        new HashMap<>(
            Map.of(
                "jdbc.connectTimeout",
                "10",
                "jdbc.socketTimeout",
                "60",
                "jdbc.ApplicationName",
                "Serac"));
    properties.putAll(given);
    properties.put(CatalogProperties.URI, url);
    Storage storage = new ResolvingStorage(properties);
    try {
      return new JdbcBackend(properties, storage, UnaryOperator.identity());
    } catch (UncheckedSQLException e) {
      if (!(e.getCause() instanceof SQLException cause
          && UNDEFINED_TABLE.equals(cause.getSQLState()))) {
        throw e;
      }
      if (!create) {
        throw new SeracException(
            tr(
                "The database at %s holds no Iceberg catalog. Check its name, or create the catalog by running a statement with --write.",
                url),
            e);
      }
    }
    properties.put("jdbc.schema-version", "V1");
    try (JdbcCatalog catalog = new JdbcCatalog(unused -> new LocalStorage(), null, true)) {
      catalog.initialize(JdbcBackend.DEFAULT_NAME, properties);
    }
    return new JdbcBackend(properties, storage, UnaryOperator.identity());
  }
}
