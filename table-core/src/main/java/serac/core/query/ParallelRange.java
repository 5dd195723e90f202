package serac.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import serac.core.Progress;
import serac.core.engine.Engine;
import serac.core.engine.Scratch;
import serac.core.engine.SerializedSql;
import serac.core.engine.Session;
import serac.core.sql.InvalidSqlException;
import serac.core.sql.Sql;
import serac.core.sql.SqlRewrite;
import serac.core.storage.Locations;

/**
 * Lets every core work on the rows of a long {@code range} or {@code generate_series}. DuckDB gives
 * those, and all that is made of them, to one thread. It shares out a Parquet file's rows and keeps
 * their order, so the numbers are taken from the row numbers of files that hold nothing.
 */
record ParallelRange(String column, long start, long step, long count) {
  private static final long ROWS_A_FILE = 1 << 20;
  private static final long MAX_FILES = 10_000;

  /** What one thread takes at a time, and holds in memory however wide the query makes it. */
  private static final int ROWS_A_GROUP = 4096;

  private static final Pattern FUNCTION = Pattern.compile("(?i)\\b(range|generate_series)\\b");

  /** Any other step, such as an aggregate, could show in which order the threads ran. */
  private static final Set<String> ROW_BY_ROW =
      Set.of("LOGICAL_PROJECTION", "LOGICAL_FILTER", "LOGICAL_UNNEST");

  /** A query that gives the same rows in the same order; itself, unless there is a gain. */
  static String applyTo(String sql, Session session, Scratch scratch, Progress progress) {
    List<ParsedQuery.Mention> calls =
        FUNCTION.matcher(sql).find() ? new ParsedQuery(sql, session).mentions() : List.of();
    if (calls.size() != 1) {
      return sql;
    }
    ParsedQuery.Mention call = calls.get(0);
    // The call alone comes first, since planning a query works out all of its constants.
    Optional<ParallelRange> range =
        feeding("FROM " + sql.substring(call.start(), call.end()), session)
            .flatMap(alone -> feeding(sql, session));
    if (range.isEmpty()) {
      return sql;
    }
    String name = Sql.quotedName(call.names().get(call.names().size() - 1));
    SqlRewrite rewrite = new SqlRewrite(sql);
    rewrite.replace(
        call.start(),
        call.end(),
        range.get().relation(session, scratch, progress)
            + (call.needsAlias() ? " AS " + name + " " : " "));
    return rewrite.text();
  }

  /** The long range from which the query makes its rows one by one. */
  private static Optional<ParallelRange> feeding(String sql, Session session) {
    try {
      return SerializedSql.plan(session, sql).flatMap(plans -> of(belowRowSteps(plans.path(0))));
    } catch (InvalidSqlException reportedWhenRun) {
      return Optional.empty();
    }
  }

  private static JsonNode belowRowSteps(JsonNode step) {
    return ROW_BY_ROW.contains(step.path("type").asText())
        ? belowRowSteps(step.at("/children/0"))
        : step;
  }

  private static Optional<ParallelRange> of(JsonNode source) {
    String function = source.path("name").asText();
    List<JsonNode> given = source.path("parameters").valueStream().toList();
    if (!FUNCTION.matcher(function).matches()
        || source.path("names").size() != 1
        || given.isEmpty()
        || !given.stream().allMatch(ParallelRange::isNumber)) {
      return Optional.empty();
    }
    List<Long> numbers = given.stream().map(number -> number.path("value").asLong()).toList();
    long start = numbers.size() == 1 ? 0 : numbers.get(0);
    long step = numbers.size() == 3 ? numbers.get(2) : 1;
    BigInteger span =
        BigInteger.valueOf(numbers.get(numbers.size() == 1 ? 0 : 1))
            .subtract(BigInteger.valueOf(function.equals("range") ? Long.signum(step) : 0))
            .subtract(BigInteger.valueOf(start));
    if (step == 0 || span.abs().bitLength() >= Long.SIZE - 1) {
      return Optional.empty();
    }
    long count = span.longValue() / step + 1;
    return count > ROWS_A_FILE && count <= ROWS_A_FILE * MAX_FILES
        ? Optional.of(new ParallelRange(source.at("/names/0").asText(), start, step, count))
        : Optional.empty();
  }

  private static boolean isNumber(JsonNode value) {
    return value.at("/type/id").asText().equals("BIGINT") && value.has("value");
  }

  private String relation(Session session, Scratch scratch, Progress progress) {
    List<Path> files =
        new ArrayList<>(
            Collections.nCopies(
                (int) (count / ROWS_A_FILE), blank(ROWS_A_FILE, session, scratch, progress)));
    files.add(blank(count % ROWS_A_FILE, session, scratch, progress));
    return "(SELECT (%s)::BIGINT + (%s)::BIGINT * (file_index::BIGINT * %s + file_row_number) AS %s FROM read_parquet(%s, hive_partitioning = false))"
        .formatted(start, step, ROWS_A_FILE, Sql.quotedName(column), Engine.list(files));
  }

  private static Path blank(long rows, Session session, Scratch scratch, Progress progress) {
    Path file = scratch.newFile("parquet");
    session.execute(
        "COPY (SELECT NULL::BOOLEAN AS nothing FROM range(%s)) TO %s (FORMAT parquet, ROW_GROUP_SIZE %s)"
            .formatted(rows, Sql.string(Locations.of(file)), ROWS_A_GROUP),
        progress);
    return file;
  }
}
