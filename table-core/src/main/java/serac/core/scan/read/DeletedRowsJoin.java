package serac.core.scan.read;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.roaringbitmap.PeekableIntIterator;
import serac.core.engine.Session;

/**
 * Leaves out deleted rows with a join, whose other side DuckDB reads straight from the bitmaps.
 * Over many rows that is faster than {@link PositionFunction}, since each call into Java is dear,
 * but the rows lose their order.
 */
final class DeletedRowsJoin implements DuckDBTableFunction<List<ParquetSource>, Object, Object> {
  private static final AtomicLong NAMES = new AtomicLong();

  /** A join's table of about this many stays in the processor's cache. */
  private static final int PLACES_A_JOIN = 20_000;

  private static final int MAX_JOINS = 16;

  /** The files of each join. */
  private final List<List<ParquetSource>> joins = new ArrayList<>();

  private DeletedRowsJoin(List<ParquetSource> files) {
    long enough = Math.max(PLACES_A_JOIN, deleted(files) / MAX_JOINS);
    long places = 0;
    for (int first = 0, end = 1; end <= files.size(); end++) {
      places += files.get(end - 1).rowsListed();
      if (places >= enough || end == files.size()) {
        joins.add(files.subList(first, end));
        first = end;
        places = 0;
      }
    }
  }

  static List<String> selects(
      Session session, List<ParquetSource> files, Function<List<ParquetSource>, String> select) {
    DeletedRowsJoin function = new DeletedRowsJoin(files);
    String name = "serac_deleted_" + NAMES.incrementAndGet();
    session.define(
        connection ->
            DuckDBFunctions.tableFunction()
                .withName(name)
                .withParameter(DuckDBColumnType.INTEGER)
                .withFunction(function)
                .register(connection));
    String antiJoin =
        " ANTI JOIN %s(%s) AS gone ON gone.place = (f.file_index::BIGINT * 4294967296) | f.file_row_number";
    return IntStream.range(0, function.joins.size())
        .mapToObj(i -> select.apply(function.joins.get(i)) + antiJoin.formatted(name, i))
        .toList();
  }

  private static long deleted(List<ParquetSource> files) {
    return files.stream().mapToLong(ParquetSource::rowsListed).sum();
  }

  @Override
  public List<ParquetSource> bind(DuckDBTableFunctionBindInfo call) {
    List<ParquetSource> files = joins.get(call.getParameter(0).getInt());
    call.addResultColumn("place", DuckDBColumnType.BIGINT).setCardinality(deleted(files), true);
    return files;
  }

  @Override
  public Places init(DuckDBTableFunctionInitInfo scan) {
    return new Places(scan.getBindData());
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo scan, DuckDBDataChunkWriter chunk) {
    return scan.<Places>getInitData().fill(chunk.vector(0), chunk.capacity());
  }

  /** A row is known by one number: its file's index above its number in that file. */
  private static final class Places {
    private final List<ParquetSource> files;
    private int index;
    private long nextRow;

    Places(List<ParquetSource> files) {
      this.files = files;
    }

    /** Returns how many it gave, which is none only at the end. */
    long fill(DuckDBWritableVector places, long room) {
      long count = 0;
      for (; index < files.size(); index++, nextRow = 0) {
        ParquetSource file = files.get(index);
        PeekableIntIterator deleted = file.positions().listed().getIntIterator();
        deleted.advanceIfNeeded((int) (file.firstPosition() + nextRow));
        while (deleted.hasNext()) {
          nextRow = deleted.next() - file.firstPosition();
          if (nextRow >= file.rows()) {
            break;
          } else if (count == room) {
            return count;
          }
          places.setLong(count++, ((long) index << Integer.SIZE) | nextRow);
        }
      }
      return count;
    }
  }
}
