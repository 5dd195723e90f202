package serac.core.query;

import java.util.Map;
import serac.core.Progress;
import serac.core.engine.DeepStack;
import serac.core.engine.ExactNames;
import serac.core.engine.Scratch;
import serac.core.engine.Session;
import serac.core.scan.Scan;

/** A query whose tables are planned and ready in a confined session. Closing releases both. */
public final class PreparedQuery implements AutoCloseable {
  private final String sql;
  private final Session session;
  private final Scratch scratch;
  private final ExactNames names;
  private final Map<Source, Scan> scans;

  PreparedQuery(
      String sql, Session session, Scratch scratch, ExactNames names, Map<Source, Scan> scans) {
    this.sql = sql;
    this.session = session;
    this.scratch = scratch;
    this.names = names;
    this.scans = scans;
  }

  /**
   * The query as {@link #session} runs it. It is one whole query, so it is safe between brackets.
   */
  public String sql() {
    return sql;
  }

  PreparedQuery withParallelRange(Progress progress) {
    String parallel = DeepStack.call(() -> ParallelRange.applyTo(sql, session, scratch, progress));
    return new PreparedQuery(parallel, session, scratch, names, scans);
  }

  public Session session() {
    return session;
  }

  /** The one folder that the session may write to. */
  public Scratch scratch() {
    return scratch;
  }

  /** What the session calls the tables' fields. */
  public ExactNames names() {
    return names;
  }

  /** The files that are read of each stored table, and the condition that chose them. */
  public Map<Source, Scan> scans() {
    return scans;
  }

  @Override
  public void close() {
    try (scratch) {
      session.close();
    }
  }
}
