package serac.core.scan.read;

import static serac.core.text.Messages.tr;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.schema.MessageType;
import org.roaringbitmap.RoaringBitmap;
import serac.core.Parallel;
import serac.core.Progress;
import serac.core.engine.ExactNames;
import serac.core.engine.Scratch;
import serac.core.filter.Condition;
import serac.core.scan.LiveFile;
import serac.core.storage.RemoteFile;
import serac.core.table.OpenTable;

/**
 * Brings what one query needs of a table's files to where DuckDB can read it. Local Parquet stays
 * where it is. Of remote Parquet, the needed columns of the needed row groups are copied. Anything
 * else goes through the row reader, ORC by the needed stripes. Copies are kept in the cache.
 */
final class ParquetSources {
  /** DuckDB expands these in a path, and hides its own columns behind a file's of these names. */
  private static final Pattern GLOB = Pattern.compile("[*?\\[]");

  private static final Set<String> VIRTUAL_COLUMNS = Set.of("file_index", "file_row_number");

  /** The first rows are copied in steps of these times a power of four, so that copies recur. */
  private static final int FEWEST_ROWS = 4096;

  /** A smaller local file is converted as quickly as it is stored. */
  private static final long WORTH_CACHING = 1 << 20;

  /** Some rows of a data file. */
  record Selection(LiveFile file, PositionFilter positions, Map<Integer, Object> marks) {
    ParquetSource in(Path path, MessageType schema, long firstPosition, long rows) {
      return new ParquetSource(
          Optional.of(file), path, schema, firstPosition, rows, positions, marks);
    }
  }

  private final OpenTable table;
  private final FileRecords records;
  private final ReadCaches caches;
  private final Schema columns;
  private final Condition condition;
  private final ExactNames names;
  private final Scratch scratch;
  private final Progress progress;
  private final Map<MessageType, Optional<MessageType>> direct = new ConcurrentHashMap<>();

  /** Rows that fail the condition may be left out. */
  ParquetSources(
      OpenTable table,
      ReadCaches caches,
      Schema columns,
      Condition condition,
      ExactNames names,
      Scratch scratch,
      Progress progress) {
    this.table = table;
    this.records = new FileRecords(table, Optional.of(caches.data()));
    this.caches = caches;
    this.columns = columns;
    this.condition = condition;
    this.names = names;
    this.scratch = scratch;
    this.progress = progress;
  }

  FileRecords records() {
    return records;
  }

  List<ParquetSource> open(Selection part) {
    PositionFilter positions = part.positions();
    if (positions.kind() == PositionFilter.Kind.ONLY && positions.listed().isEmpty()) {
      return List.of();
    }
    Optional<List<ParquetSource>> inParts =
        switch (part.file().format()) {
          case PARQUET ->
              records
                  .remote(part.file())
                  .map(remote -> rowGroups(part, remote))
                  .orElseGet(() -> inPlace(part));
          case ORC -> stripes(part);
          default -> Optional.empty();
        };
    return inParts.orElseGet(() -> converted(part).stream().toList());
  }

  private Optional<List<ParquetSource>> inPlace(Selection part) {
    Path path = table.files().localPath(part.file().location()).orElseThrow();
    if (GLOB.matcher(path.toString()).find()) {
      return Optional.empty();
    }
    ParquetFooters.Summary footer = caches.footers().of(path);
    return directSchema(footer).map(schema -> List.of(part.in(path, schema, 0, footer.rows())));
  }

  private Optional<List<ParquetSource>> rowGroups(Selection part, RemoteFile file) {
    RemoteFooter footer = caches.footers().of(file);
    return directSchema(ParquetFooters.Summary.of(footer.parsed()))
        .map(
            schema -> {
              StoredColumns stored = new StoredColumns(footer, schema, columns);
              IntPredicate mayMatch = footer.mayMatch(condition, columns, schema);
              List<Supplier<ParquetSource>> copies = new ArrayList<>();
              long first = 0;
              for (int i = 0; i < footer.stored().getRow_groupsSize(); i++) {
                RowGroup group = footer.stored().getRow_groups().get(i);
                long start = first;
                first += group.getNum_rows();
                RoaringBitmap wanted = part.positions().within(start, first);
                if (!wanted.isEmpty() && mayMatch.test(i)) {
                  long rows = rowsToCopy(wanted.last() + 1 - start, group.getNum_rows());
                  copies.add(
                      () ->
                          part.in(
                              copy(file, group, stored, start, rows),
                              stored.schema(),
                              start,
                              rows));
                }
              }
              return Parallel.map(copies, tr("Fetching row groups"), progress, Supplier::get);
            });
  }

  private Path copy(RemoteFile file, RowGroup group, StoredColumns stored, long start, long rows) {
    Path copy = scratch.newFile("parquet");
    caches
        .data()
        .file(
            "%s rows %s %s of %s".formatted(file.identity(), start, rows, stored.leaves().keySet()),
            copy,
            path -> RowGroupCopy.write(file, group, stored, rows, path, progress));
    return copy;
  }

  /** All rows, unless those that are needed are well under half. */
  private static long rowsToCopy(long needed, long all) {
    long rows = FEWEST_ROWS;
    while (rows < needed) {
      rows *= 4;
    }
    return rows > all / 2 ? all : rows;
  }

  /** The file's schema with field ids, if DuckDB can read the columns from it. */
  private Optional<MessageType> directSchema(ParquetFooters.Summary footer) {
    return footer.decodable()
        ? direct.computeIfAbsent(footer.schema(), this::withIds)
        : Optional.empty();
  }

  private Optional<MessageType> withIds(MessageType stored) {
    if (stored.getFields().stream()
        .anyMatch(field -> VIRTUAL_COLUMNS.contains(field.getName().toLowerCase(Locale.ROOT)))) {
      return Optional.empty();
    }
    Optional<MessageType> withIds =
        ParquetSchemaUtil.hasIds(stored)
            ? Optional.of(stored)
            : records.mapping().map(byName -> ParquetSchemaUtil.applyNameMapping(stored, byName));
    return withIds.filter(
        schema ->
            new ParquetProjection(names, field -> "NULL").select(columns, schema).isPresent());
  }

  /** Empty when the file is needed whole. */
  private Optional<List<ParquetSource>> stripes(Selection part) {
    if (condition.equals(Condition.ALWAYS) || part.file().bytes() < WORTH_CACHING) {
      return Optional.empty();
    }
    return records
        .stripes(part.file(), condition, columns)
        .map(
            kept ->
                Parallel.map(kept, tr("Reading files"), progress, stripe -> converted(part, stripe))
                    .stream()
                    .flatMap(Optional::stream)
                    .toList());
  }

  private Optional<ParquetSource> converted(Selection part, OrcStripes.Stripe stripe) {
    long first = stripe.firstPosition();
    RoaringBitmap wanted = part.positions().within(first, first + stripe.rows());
    if (wanted.isEmpty()) {
      return Optional.empty();
    }
    Schema stored = unmarked(part);
    long rows = rowsToCopy(wanted.last() + 1 - first, stripe.rows());
    Path copy = scratch.newFile("parquet");
    caches
        .data()
        .file(
            cacheKey(part.file(), first, rows, stored),
            copy,
            path -> convert(records.of(part.file(), stripe, stored), stored, rows, path));
    return written(copy, part.marks(), caches)
        .map(source -> part.in(copy, source.schema(), first, source.rows()));
  }

  /**
   * A copy with the deleted rows still in it serves every snapshot. A few rows are copied alone.
   */
  private Optional<ParquetSource> converted(Selection part) {
    LiveFile file = part.file();
    Schema stored = unmarked(part);
    PositionFilter positions = part.positions();
    long needed =
        positions.kind() == PositionFilter.Kind.ONLY ? positions.listed().last() + 1L : file.rows();
    long rows = rowsToCopy(needed, file.rows());
    long limit = rows == file.rows() ? RowRange.END : rows;
    Path copy = scratch.newFile("parquet");
    boolean few =
        positions.kind() == PositionFilter.Kind.ONLY
            && positions.listed().getLongCardinality() < needed / 2;
    if (few) {
      convert(records.of(file, stored).skipping(positions::skips), stored, needed, copy);
      return written(copy, part.marks(), caches);
    }
    Consumer<Path> write = path -> convert(records.of(file, stored), stored, limit, path);
    if (file.bytes() < WORTH_CACHING && records.remote(file).isEmpty()) {
      write.accept(copy);
    } else {
      caches.data().file(cacheKey(file, 0, limit, stored), copy, write);
    }
    return written(copy, part.marks(), caches)
        .map(source -> part.in(copy, source.schema(), 0, source.rows()));
  }

  private String cacheKey(LiveFile file, long first, long rows, Schema stored) {
    return "%s rows %s %s as %s"
        .formatted(records.meaning(file), first, rows, SchemaParser.toJson(stored));
  }

  private Schema unmarked(Selection part) {
    return TableRelation.orPosition(
        columns.columns().stream()
            .filter(column -> !part.marks().containsKey(column.fieldId()))
            .toList());
  }

  private void convert(FileCursor<Record> rows, Schema stored, long end, Path copy) {
    try (rows) {
      RecordsAsParquet.write(
          copy, stored, () -> rows.position() + 1L >= end ? null : rows.next(), progress);
    }
  }

  /** Rows that {@link RecordsAsParquet} was given; empty when there were none. */
  static Optional<ParquetSource> written(Path copy, Map<Integer, Object> marks, ReadCaches caches) {
    return Optional.of(copy)
        .filter(Files::exists)
        .map(caches.footers()::of)
        .map(
            footer ->
                new ParquetSource(
                    Optional.empty(),
                    copy,
                    footer.schema(),
                    0,
                    footer.rows(),
                    PositionFilter.ALL,
                    marks));
  }
}
