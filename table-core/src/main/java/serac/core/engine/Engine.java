package serac.core.engine;

import static serac.core.text.Messages.tr;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import serac.core.Parallel;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.settings.Home;
import serac.core.sql.Sql;
import serac.core.storage.Locations;

/**
 * Opens DuckDB sessions. One that reads files is a database of its own, because what DuckDB may
 * read is fixed for a database's life. The native library loads with the first session, not before.
 */
public final class Engine {
  /** Past this, a query spills to scratch space. */
  static final String MEMORY_LIMIT =
      Objects.requireNonNullElse(System.getenv("SERAC_SQL_MEMORY"), "1GB");

  private static final int IDLE_DATABASES = 2;

  private final Home home;

  /** Databases that can reach no file, kept because opening one takes longer than planning. */
  private final Queue<Session> idle = new ArrayBlockingQueue<>(IDLE_DATABASES);

  /** A database on its way. Nothing has run in it, and it is confined before anything does. */
  private final AtomicReference<@Nullable CompletableFuture<DuckDBConnection>> spare =
      new AtomicReference<>();

  public Engine(Home home) {
    this.home = home;
  }

  /** The folders of the process that this engine works for. */
  public Home home() {
    return home;
  }

  /** A new, empty folder for one piece of work. */
  public Scratch scratch() {
    return Scratch.create(home.scratch());
  }

  /** A session that can reach no file at all. */
  public Session open(ZoneId zone) {
    Session database =
        Objects.requireNonNullElseGet(
            idle.poll(),
            () -> confined(connect(), ZoneOffset.UTC, List.of("SET temp_directory = ''")));
    Session session = database.sibling(zone, () -> recycle(database));
    return prepared(session, List.of("ATTACH ':memory:' AS own; USE own"));
  }

  /** Loads DuckDB on another thread, for a caller that will soon need it. */
  public void warmUp() {
    Parallel.inAdvance(() -> open(ZoneOffset.UTC).close());
  }

  /** Starts the database of the next session that reads files, while the caller plans them. */
  public void expectFiles() {
    CompletableFuture<DuckDBConnection> next = new CompletableFuture<>();
    if (spare.compareAndSet(null, next)) {
      next.completeAsync(Engine::connect, Parallel::inAdvance);
    }
  }

  private void recycle(Session database) {
    boolean kept = false;
    try {
      database.execute(
          "DETACH DATABASE IF EXISTS own; RESET disabled_optimizers; RESET threads",
          Progress.none());
      kept = idle.offer(database);
    } catch (SeracException broken) {
      LoggerFactory.getLogger(Engine.class).debug("A database cannot be used again", broken);
    }
    if (!kept) {
      database.close();
    }
  }

  /**
   * A session that can reach these files and the scratch folder, and nothing else. The caller
   * closes the scratch folder after the session.
   */
  public Session open(ZoneId zone, Scratch scratch, Collection<Path> files) {
    CompletableFuture<DuckDBConnection> ready = spare.getAndSet(null);
    return confined(
        ready == null ? connect() : ready.exceptionally(failure -> connect()).join(),
        zone,
        List.of(
            "SET temp_directory = " + Sql.string(Locations.of(scratch.newFile("spill"))),
            "SET allowed_directories = " + list(List.of(scratch.folder())),
            "SET allowed_paths = " + list(files)));
  }

  /** The files as a SQL list. */
  public static String list(Collection<Path> files) {
    return files.stream()
        .map(file -> Sql.string(Locations.of(file)))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static DuckDBConnection connect() {
    Properties settings = new Properties();
    settings.putAll(
        Map.of(
            "jdbc_stream_results", "true",
            "autoinstall_known_extensions", "false",
            "autoload_known_extensions", "false",
            "allow_persistent_secrets", "false",
            "memory_limit", MEMORY_LIMIT));
    try {
      return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
    } catch (SQLException | LinkageError e) {
      throw SeracException.wrap(tr("Cannot start DuckDB"), e);
    }
  }

  private static Session confined(DuckDBConnection database, ZoneId zone, List<String> access) {
    return prepared(
        new Session(database, zone, () -> {}),
        Stream.concat(access.stream(), Stream.of("SET enable_external_access = false")).toList());
  }

  private static Session prepared(Session session, List<String> settings) {
    try {
      ZoneId zone = session.zone();
      String zoneName = zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
      session.configure(
          "SET TimeZone = %s; SET Calendar = 'gregorian'; %s"
              .formatted(Sql.string(zoneName), String.join("; ", settings)));
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }
}
