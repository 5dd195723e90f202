package serac.core.query;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.engine.DeepStack;
import serac.core.engine.Engine;
import serac.core.engine.ExactNames;
import serac.core.engine.Scratch;
import serac.core.engine.Session;
import serac.core.filter.ConditionText;
import serac.core.filter.Filter;
import serac.core.filter.Pushdown;
import serac.core.filter.ScanRequirements;
import serac.core.scan.RowReader;
import serac.core.scan.Scan;
import serac.core.scan.ScanPlanner;
import serac.core.scan.read.TableRelation;
import serac.core.sql.InvalidSqlException;
import serac.core.sql.SqlRewrite;
import serac.core.table.TableState;
import serac.core.text.Rows;

/**
 * Runs DuckDB's SQL over the files that each table's plan keeps. A query can read no other file.
 */
public final class Queries {
  /** A query after its first look: what it reads, and what it needs of that. */
  private record Analysis(
      List<BoundQuery.Leaf> leaves,
      ExactNames names,
      String sql,
      Map<String, ScanRequirements> needs,
      ZoneId zone) {
    ScanRequirements needs(BoundQuery.Leaf leaf) {
      return Objects.requireNonNull(needs.get(leaf.name()));
    }

    Filter filter(BoundQuery.Leaf leaf, TableState state) {
      return Filter.pruningOnly(needs(leaf), state.schema(), zone);
    }

    Schema columns(BoundQuery.Leaf leaf) {
      return new Schema(
          leaf.schema().columns().stream()
              .filter(column -> needs(leaf).columnIds().contains(column.fieldId()))
              .toList());
    }
  }

  private static final long ALL_ROWS = Long.MAX_VALUE;

  private final Engine engine;
  private final ScanPlanner planner;
  private final RowReader reader;

  public Queries(Engine engine, ScanPlanner planner, RowReader reader) {
    this.engine = engine;
    this.planner = planner;
    this.reader = reader;
  }

  /**
   * Streams the query's result.
   *
   * @throws InvalidSqlException when the text is not one valid query
   */
  public Rows run(String sql, Sources sources, ZoneId zone, Progress progress) {
    return run(sql, sources, zone, progress, scan -> {});
  }

  /** Also tells {@code scanned} how each stored table is read. */
  public Rows run(
      String sql, Sources sources, ZoneId zone, Progress progress, Consumer<Scan> scanned) {
    engine.expectFiles();
    Analysis analysis = analyse(sql, sources, zone);
    Map<String, Scan> scans = plan(analysis, progress);
    scans.values().forEach(scanned);
    LongFunction<Rows> overFirst = rows -> stream(open(analysis, scans, rows, progress), progress);
    return scans.values().stream()
        .filter(scan -> analysis.leaves().size() == 1)
        .findAny()
        .flatMap(scan -> FilteredLimit.fromFirstRows(scan, overFirst))
        .orElseGet(() -> overFirst.apply(ALL_ROWS));
  }

  private static Rows stream(PreparedQuery query, Progress progress) {
    try {
      Rows rows = query.session().query(query.sql(), progress);
      return Rows.of(rows.columns(), rows::next, rows::close, query::close);
    } catch (RuntimeException e) {
      query.close();
      throw e;
    }
  }

  /** The pruned scan of each stored table, without reading a data file. */
  public List<TableScan> explain(String sql, Sources sources, ZoneId zone, Progress progress) {
    Analysis analysis = analyse(sql, sources, zone);
    List<TableScan> scans = new ArrayList<>();
    for (BoundQuery.Leaf leaf : analysis.leaves()) {
      if (leaf.source() instanceof Source.Stored stored) {
        Filter filter = analysis.filter(leaf, stored.state());
        scans.add(
            new TableScan(
                planner.plan(stored.state(), filter, progress),
                ConditionText.of(filter.needs().condition(), stored.state().schema()),
                analysis.columns(leaf).columns().stream().map(Types.NestedField::name).toList()));
      }
    }
    return scans;
  }

  /** Plans the query's tables and opens a session in which it can run. */
  public PreparedQuery prepare(String sql, Sources sources, ZoneId zone, Progress progress) {
    engine.expectFiles();
    Analysis analysis = analyse(sql, sources, zone);
    PreparedQuery query = open(analysis, plan(analysis, progress), ALL_ROWS, progress);
    try {
      return analysis.leaves().isEmpty() ? query.withParallelRange(progress) : query;
    } catch (RuntimeException e) {
      query.close();
      throw e;
    }
  }

  /** As {@link #prepare}, but over no rows: enough to check a query and learn its columns. */
  public PreparedQuery prepareEmpty(String sql, Sources sources, ZoneId zone) {
    return open(analyse(sql, sources, zone), Map.of(), 0, Progress.none());
  }

  /** Asks {@code sources} for each name in the query and in its views, and does nothing more. */
  public void resolveNames(String sql, Sources sources, ZoneId zone) {
    try (Session session = engine.open(zone)) {
      DeepStack.call(() -> new BoundQuery(sql, sources, session, false));
    }
  }

  /**
   * Metadata columns come in only where a name means nothing else, so they hide no column or alias.
   */
  private Analysis analyse(String sql, Sources sources, ZoneId zone) {
    try {
      return analyse(sql, sources, zone, false);
    } catch (InvalidSqlException e) {
      if (!HiddenColumns.mayExplain(e)) {
        throw e;
      }
      return analyse(sql, sources, zone, true);
    }
  }

  private Analysis analyse(String sql, Sources sources, ZoneId zone, boolean withHiddenColumns) {
    try (Session session = engine.open(zone)) {
      BoundQuery query =
          DeepStack.call(() -> new BoundQuery(sql, sources, session, withHiddenColumns));
      ExactNames names = query.names();
      SqlRewrite rewrite = query.rewrite(names);
      Map<String, Schema> schemas =
          query.leaves().stream()
              .collect(Collectors.toMap(BoundQuery.Leaf::name, BoundQuery.Leaf::schema));
      try {
        Map<String, ScanRequirements> needs =
            schemas.isEmpty()
                ? Map.of()
                : new Pushdown(session, names, schemas).ofQuery(rewrite.text());
        return new Analysis(query.leaves(), names, rewrite.text(), needs, zone);
      } catch (InvalidSqlException e) {
        throw rewrite.inOriginal(e);
      }
    }
  }

  /** The scan of each stored table, by the name of its leaf. */
  private Map<String, Scan> plan(Analysis analysis, Progress progress) {
    Map<String, Scan> scans = new HashMap<>();
    for (BoundQuery.Leaf leaf : analysis.leaves()) {
      if (leaf.source() instanceof Source.Stored stored) {
        scans.put(
            leaf.name(),
            planner.scan(stored.state(), analysis.filter(leaf, stored.state()), progress));
      }
    }
    return scans;
  }

  /**
   * Of each stored table, at least the first {@code rows} are read. With 0, every source is empty.
   */
  private PreparedQuery open(
      Analysis analysis, Map<String, Scan> scans, long rows, Progress progress) {
    Scratch scratch = engine.scratch();
    Session session = null;
    try {
      Map<Source, Scan> bySource = new HashMap<>();
      List<TableRelation> relations =
          analysis.leaves().stream()
              .map(
                  leaf ->
                      rows == 0
                          ? TableRelation.empty(analysis.names())
                          : relation(
                              leaf, analysis, scans.get(leaf.name()), rows, scratch, progress))
              .toList();
      session =
          engine.open(
              analysis.zone(),
              scratch,
              relations.stream().flatMap(relation -> relation.files().stream()).toList());
      for (int i = 0; i < relations.size(); i++) {
        BoundQuery.Leaf leaf = analysis.leaves().get(i);
        Optional.ofNullable(scans.get(leaf.name()))
            .ifPresent(scan -> bySource.put(leaf.source(), scan));
        relations
            .get(i)
            .define(
                session,
                leaf.name(),
                leaf.schema(),
                analysis.needs(leaf).withoutPushdown(),
                progress);
      }
      return new PreparedQuery(analysis.sql(), session, scratch, analysis.names(), bySource);
    } catch (RuntimeException e) {
      if (session != null) {
        session.close();
      }
      scratch.close();
      throw e;
    }
  }

  private TableRelation relation(
      BoundQuery.Leaf leaf,
      Analysis analysis,
      @Nullable Scan scan,
      long rows,
      Scratch scratch,
      Progress progress) {
    Schema columns = analysis.columns(leaf);
    if (scan != null) {
      long enough =
          analysis
              .needs(leaf)
              .limit()
              .filter(limit -> !limit.filtered())
              .map(limit -> limit.limit() + limit.offset())
              .orElse(rows);
      return reader.relation(scan, enough, columns, analysis.names(), scratch, progress);
    }
    if (leaf.source() instanceof Source.Parts parts) {
      return reader.relation(
          parts.table().table(),
          parts.parts().apply(progress),
          columns,
          analysis.names(),
          scratch,
          progress);
    }
    Schema some =
        columns.columns().isEmpty() ? new Schema(leaf.schema().columns().get(0)) : columns;
    try (CloseableIterable<Record> records =
        ((Source.Computed) leaf.source()).reader().read(some, progress)) {
      return reader.relation(some, records.iterator(), analysis.names(), scratch, progress);
    } catch (IOException | RuntimeException e) {
      throw SeracException.wrap(tr("Cannot read a table of the query"), e);
    }
  }
}
