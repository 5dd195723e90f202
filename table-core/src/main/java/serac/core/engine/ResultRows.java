package serac.core.engine;

import static serac.core.text.Messages.tr;

import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.text.Rows;

/**
 * A streamed result. The driver ends a stream silently when the query fails midway, so the query
 * runs in a transaction, which such a failure aborts, and the end is trusted only if it did not.
 */
final class ResultRows implements Rows {
  private static final Pattern NUMERIC =
      Pattern.compile("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\([\\d,]+\\)");
  private static final Pattern LOCAL_TIMESTAMP = Pattern.compile("TIMESTAMP(_[MN]?S)?");

  private final Session session;
  private final String sql;
  private final Progress progress;
  private final Statement statement;
  private final Progress.Registration cancelling;
  private final ResultSet result;
  private final List<Column> columns = new ArrayList<>();
  private final BitSet localTimestamps = new BitSet();
  private boolean ended;

  private ResultRows(Session session, Statement statement, String sql, Progress progress)
      throws SQLException {
    this.session = session;
    this.sql = sql;
    this.progress = progress;
    this.statement = statement;
    this.cancelling = progress.onCancel(() -> Session.cancel(statement));
    try {
      this.result = statement.executeQuery(sql);
    } catch (SQLException e) {
      cancelling.close();
      throw e;
    }
    ResultSetMetaData header = result.getMetaData();
    for (int i = 1; i <= header.getColumnCount(); i++) {
      String type = header.getColumnTypeName(i);
      columns.add(
          new Column(
              ExactNames.restore(header.getColumnLabel(i)),
              ExactNames.restore(DuckTypes.readable(type)),
              NUMERIC.matcher(type).matches()));
      localTimestamps.set(i, LOCAL_TIMESTAMP.matcher(type).matches());
    }
  }

  static Rows open(Session session, java.sql.Connection connection, String sql, Progress progress) {
    session.execute("BEGIN", progress);
    try {
      return new ResultRows(session, connection.createStatement(), sql, progress);
    } catch (SQLException e) {
      session.execute("ROLLBACK", Progress.none());
      throw Session.failure(e, progress);
    }
  }

  @Override
  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    progress.checkCancelled();
    try {
      if (ended) {
        return null;
      }
      if (!result.next()) {
        requireComplete();
        return null;
      }
      List<@Nullable Object> row = new ArrayList<>(columns.size());
      for (int i = 1; i <= columns.size(); i++) {
        row.add(
            localTimestamps.get(i)
                ? result.getObject(i, LocalDateTime.class)
                : plain(result.getObject(i)));
      }
      return row;
    } catch (SQLException e) {
      throw Session.failure(e, progress);
    }
  }

  private void requireComplete() {
    try {
      session.execute("SELECT 1", progress);
    } catch (SeracException aborted) {
      close();
      // The driver dropped the error, and only running the query again gives it back.
      session.execute("EXPLAIN ANALYZE " + sql, progress);
      throw new SeracException(tr("The query failed before its last row. Run it again."), aborted);
    }
    close();
  }

  private @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value == null
        || value instanceof Number
        || value instanceof String
        || value instanceof Boolean) {
      return value;
    } else if (value instanceof OffsetDateTime time) {
      return time.atZoneSameInstant(session.zone()).toOffsetDateTime();
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    } else if (value instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
    } else if (value instanceof Array array) {
      return plainList((Object[]) array.getArray());
    } else if (value instanceof DuckDBStruct struct) {
      Map<String, Object> fields = struct.getMap();
      return fields.containsKey("") ? plainList(struct.getAttributes()) : plainMap(fields, true);
    } else if (value instanceof Map<?, ?> map) {
      return plainMap(map, false);
    }
    boolean alreadyPlain =
        value instanceof LocalDate
            || value instanceof LocalTime
            || value instanceof LocalDateTime
            || value instanceof UUID
            || value instanceof byte[];
    return alreadyPlain ? value : value.toString();
  }

  private List<@Nullable Object> plainList(Object[] elements) throws SQLException {
    List<@Nullable Object> list = new ArrayList<>();
    for (Object element : elements) {
      list.add(plain(element));
    }
    return list;
  }

  private Map<@Nullable Object, @Nullable Object> plainMap(Map<?, ?> entries, boolean struct)
      throws SQLException {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      map.put(
          struct ? ExactNames.restore(entry.getKey().toString()) : plain(entry.getKey()),
          plain(entry.getValue()));
    }
    return map;
  }

  @Override
  public void close() {
    if (ended) {
      return;
    }
    ended = true;
    cancelling.close();
    try {
      statement.close();
    } catch (SQLException e) {
      throw Session.failure(e, progress);
    }
    session.execute("ROLLBACK", Progress.none());
  }
}
