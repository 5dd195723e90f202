package serac.core.engine;

import static serac.core.text.Messages.tr;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import serac.core.CancelledException;
import serac.core.Failures;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.text.Rows;

/** One confined DuckDB database. It runs one statement at a time. */
public final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private final DuckDBConnection connection;
  private final ZoneId zone;
  private final Runnable release;
  private volatile boolean onDeepStackOnly;

  /** Adds rows to a table. */
  public interface Filler {
    void fill(DuckDBAppender appender) throws SQLException;
  }

  /** Registers something with the driver, such as a function written in Java. */
  public interface Definition {
    void register(Connection connection) throws SQLException;
  }

  /** {@code release} runs once the connection is closed. */
  Session(DuckDBConnection connection, ZoneId zone, Runnable release) {
    this.release = release;
    this.connection = connection;
    this.zone = zone;
  }

  public ZoneId zone() {
    return zone;
  }

  /** Runs statements for their effect. */
  public void execute(String sql, Progress progress) {
    fitTo(sql);
    DeepStack.run(() -> executeHere(sql, progress));
  }

  /** Runs the engine's own settings, which are not deep, so that they need no looking at. */
  void configure(String settings) {
    executeHere(settings, Progress.none());
  }

  /** DuckDB's own threads have small stacks on some systems, so long conditions keep off them. */
  private void fitTo(String sql) {
    if (SqlLimits.hasLongChain(sql) && !onDeepStackOnly) {
      onDeepStackOnly = true;
      execute(
          "SET threads = 1; SET disabled_optimizers = 'expression_rewriter,common_subexpressions,reorder_filter'",
          Progress.none());
    }
  }

  private void executeHere(String sql, Progress progress) {
    try (Statement statement = connection.createStatement();
        Progress.Registration unused = progress.onCancel(() -> cancel(statement))) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failure(e, progress);
    }
  }

  /** Every row of a small result. */
  public List<List<@Nullable Object>> list(String sql, Progress progress) {
    try (Rows rows = query(sql, progress)) {
      return rows.take(Integer.MAX_VALUE);
    }
  }

  /** The first value of the first row, which must not be NULL. */
  public Object value(String sql, Progress progress) {
    return Objects.requireNonNull(list(sql, progress).get(0).get(0));
  }

  /** Streams a query's result. Close the rows before running anything else. */
  public Rows query(String sql, Progress progress) {
    fitTo(sql);
    Rows rows = DeepStack.call(() -> ResultRows.open(this, connection, sql, progress));
    return Rows.of(
        rows.columns(),
        onDeepStackOnly ? () -> DeepStack.call(rows::next) : rows::next,
        () -> DeepStack.run(rows::close));
  }

  public void append(String table, Filler filler) {
    try (DuckDBAppender appender =
        connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table)) {
      filler.fill(appender);
      appender.flush();
    } catch (SQLException e) {
      throw failure(e, Progress.none());
    }
  }

  public void define(Definition definition) {
    try {
      definition.register(connection);
    } catch (SQLException e) {
      throw failure(e, Progress.none());
    }
  }

  static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException e) {
      LOG.debug("The statement ended before it could be cancelled", e);
    }
  }

  /** DuckDB's message, without the driver's preamble and the generated SQL that it quotes. */
  static SeracException failure(SQLException cause, Progress progress) {
    if (progress.isCancelled()) {
      return new CancelledException();
    }
    String message =
        Failures.explain(cause)
            .replaceFirst("(?s)^.*pending query result\\nError: ", "")
            .replaceFirst("(?s)\\s*\\nLINE \\d+:.*", "");
    if (SqlLimits.meansTooDeep(message)) {
      return SqlLimits.tooDeep();
    }
    if (message.startsWith("Out of Memory Error")) {
      return new OutOfSqlMemoryException(cause);
    }
    if (message.startsWith("Permission Error")) {
      message += tr(". SQL can read only the tables that it names; use Import for other files.");
    }
    return new SeracException(ExactNames.restore(message), cause);
  }

  @Override
  public void close() {
    DeepStack.run(this::closeHere);
  }

  private void closeHere() {
    try {
      if (!connection.isClosed()) {
        connection.close();
        release.run();
      }
    } catch (SQLException e) {
      throw failure(e, Progress.none());
    }
  }

  /** Another connection to the same database, for a statement beside this session's. */
  public Session sibling() {
    Session other = sibling(zone, () -> {});
    other.onDeepStackOnly = onDeepStackOnly;
    return other;
  }

  Session sibling(ZoneId otherZone, Runnable onClose) {
    try {
      return new Session(connection.duplicate(), otherZone, onClose);
    } catch (SQLException e) {
      throw failure(e, Progress.none());
    }
  }
}
