package serac.core.filter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import serac.core.Progress;
import serac.core.engine.DeepStack;
import serac.core.engine.DuckTypes;
import serac.core.engine.ExactNames;
import serac.core.engine.SerializedSql;
import serac.core.engine.Session;
import serac.core.engine.SqlLimits;
import serac.core.sql.InvalidSqlException;
import serac.core.sql.Sql;
import serac.core.table.TypeNames;

/**
 * Finds what a query needs from each table by letting DuckDB plan it over empty stand-ins, so that
 * filters come with DuckDB's own casts and constants and travel through its joins and views.
 *
 * <p>A stand-in is a view with a LIMIT, which no filter can pass. So the filters that apply to a
 * table collect in one node just above that LIMIT.
 */
public final class Pushdown {
  private static final String STAND_IN = "stand-in for ";
  private static final long BARRIER = 4_611_686_018_427_387_001L;

  /** Only these run: the others would use the stand-ins' emptiness, or renumber their columns. */
  private static final String FILTER_OPTIMIZERS =
      "'expression_rewriter', 'filter_pullup', 'filter_pushdown', 'cte_filter_pusher', 'cte_inlining'";

  private static final String COLUMN_OPTIMIZERS = "'unused_columns'";

  /** For a list of optimizers, the statement that turns off all others. */
  private static final Map<String, String> ONLY = new ConcurrentHashMap<>();

  private final Session session;
  private final Map<String, Schema> tables;
  private final ExactNames names;

  /** Creates the stand-ins in the session, which is of no other use afterwards. */
  public Pushdown(Session session, ExactNames names, Map<String, Schema> tables) {
    this.session = session;
    this.names = names;
    this.tables = tables;
    tables.forEach(
        (name, schema) ->
            session.execute(
                "CREATE TABLE %1$s (%2$s); CREATE VIEW %3$s AS FROM %1$s LIMIT %4$s"
                    .formatted(
                        Sql.quotedName(STAND_IN + name),
                        DuckTypes.columns(schema.asStruct(), names),
                        Sql.quotedName(name),
                        BARRIER),
                Progress.none()));
  }

  /**
   * The needs of a query, by table name. Where the plan does not tell, a table is needed whole.
   *
   * @throws InvalidSqlException when the query is not valid
   */
  public Map<String, ScanRequirements> ofQuery(String sql) {
    return needs(sql, Condition.ALWAYS);
  }

  /** For a filter on the one table, which drops out of the plan only if no row can match. */
  ScanRequirements ofCondition(String sql) {
    return needs(sql, Condition.NEVER).values().iterator().next();
  }

  private Map<String, ScanRequirements> needs(String sql, Condition whenUnread) {
    return DeepStack.call(
        () -> {
          boolean tooLong = SqlLimits.hasLongChain(sql);
          Optional<JsonNode> filters = tooLong ? Optional.empty() : plan(sql, FILTER_OPTIMIZERS);
          Optional<JsonNode> columns = plan(sql, COLUMN_OPTIMIZERS);
          List<String> notes = tooLong ? List.of(SqlLimits.longChainNote()) : List.of();
          Map<String, ScanRequirements> needs = new HashMap<>();
          tables.forEach(
              (name, schema) -> {
                Set<Integer> read = columnIds(columns, name, schema);
                needs.put(
                    name,
                    filters
                        .map(plans -> needs(plans, name, schema, read, whenUnread))
                        .orElse(new ScanRequirements(Condition.ALWAYS, read, read, notes)));
              });
          return needs;
        });
  }

  private ScanRequirements needs(
      JsonNode plans, String table, Schema schema, Set<Integer> read, Condition whenUnread) {
    List<JsonNode> scans = new ArrayList<>();
    plans.forEach(plan -> findFilters(plan, table, scans));
    ConditionReader reader = new ConditionReader(schema, names, session.zone());
    Condition condition =
        scans.isEmpty() ? whenUnread : Condition.any(scans.stream().map(reader::all).toList());
    Set<Integer> withoutPushdown =
        scans.stream()
            .flatMap(WrongPushdown::columns)
            .map(index -> schema.columns().get(index).fieldId())
            .collect(Collectors.toCollection(HashSet::new));
    if (plans.valueStream().anyMatch(WrongPushdown::hasFloatingExtreme)) {
      schema.columns().stream()
          .filter(column -> TypeNames.hasFloating(column.type()))
          .forEach(column -> withoutPushdown.add(column.fieldId()));
    }
    Optional<RowLimit> limit =
        scans.size() == 1
            ? RowLimit.in(plans.path(0), node -> isBarrier(node, table))
            : Optional.empty();
    return new ScanRequirements(condition, read, withoutPushdown, limit, reader.notes());
  }

  private Optional<JsonNode> plan(String sql, String optimizers) {
    session.execute(ONLY.computeIfAbsent(optimizers, this::disableOthers), Progress.none());
    return SerializedSql.plan(session, sql);
  }

  private String disableOthers(String optimizers) {
    Object others =
        session.value(
            "SELECT string_agg(name, ',') FROM duckdb_optimizers() WHERE name NOT IN ("
                + optimizers
                + ")",
            Progress.none());
    return "SET disabled_optimizers = " + Sql.string(others.toString());
  }

  /** Collects the list of filters, possibly empty, for each time that the plan reads the table. */
  private static void findFilters(JsonNode node, String table, List<JsonNode> scans) {
    JsonNode child = node.path("children").path(0);
    if (isScan(node, table)) {
      scans.add(MissingNode.getInstance());
    } else if (node.path("type").asText().equals("LOGICAL_FILTER") && isBarrier(child, table)) {
      scans.add(node.path("expressions"));
    } else {
      node.path("children").forEach(each -> findFilters(each, table, scans));
    }
  }

  private static boolean isBarrier(JsonNode node, String table) {
    return node.at("/limit_val/constant_integer").asLong() == BARRIER
        && isScan(node.at("/children/0/children/0"), table);
  }

  private static boolean isScan(JsonNode node, String table) {
    return node.at("/function_data/table").asText().equals(STAND_IN + table);
  }

  private static Set<Integer> columnIds(Optional<JsonNode> plans, String table, Schema schema) {
    List<JsonNode> scans = new ArrayList<>();
    plans.ifPresent(each -> each.forEach(plan -> collectScans(plan, table, scans)));
    List<Types.NestedField> columns = schema.columns();
    if (scans.isEmpty()) {
      return columns.stream().map(Types.NestedField::fieldId).collect(Collectors.toSet());
    }
    return scans.stream()
        .flatMap(scan -> scan.path("column_indexes").valueStream())
        .map(column -> column.path("index"))
        .filter(index -> index.isMissingNode() || index.canConvertToInt())
        .map(index -> columns.get(index.asInt()).fieldId())
        .collect(Collectors.toSet());
  }

  private static void collectScans(JsonNode node, String table, List<JsonNode> scans) {
    if (isScan(node, table)) {
      scans.add(node);
    }
    node.path("children").forEach(child -> collectScans(child, table, scans));
  }
}
