package serac.core.text;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of {@linkplain Values plain values}, read as they are asked for. One thread at a time may
 * read; closing releases files and scratch space.
 */
public interface Rows extends AutoCloseable {
  /** A column's name, and its type as people read it. */
  record Column(String name, String type, boolean numeric) {}

  List<Column> columns();

  /** The next row, a value per column, or null after the last. */
  @Nullable List<@Nullable Object> next();

  @Override
  void close();

  /** Up to {@code count} more rows; fewer only at the end. */
  default List<List<@Nullable Object>> take(int count) {
    List<List<@Nullable Object>> page = new ArrayList<>();
    while (page.size() < count) {
      List<@Nullable Object> row = next();
      if (row == null) {
        break;
      }
      page.add(row);
    }
    return page;
  }

  /** Rows that are already in memory. */
  static Rows of(List<Column> columns, List<? extends List<@Nullable Object>> rows) {
    Iterator<? extends List<@Nullable Object>> remaining = rows.iterator();
    return of(columns, () -> remaining.hasNext() ? remaining.next() : null);
  }

  /** Rows from a source that gives null after the last. Closing runs the releases in order. */
  static Rows of(
      List<Column> columns,
      Supplier<@Nullable List<@Nullable Object>> source,
      Runnable... releases) {
    return new Rows() {
      @Override
      public List<Column> columns() {
        return columns;
      }

      @Override
      public @Nullable List<@Nullable Object> next() {
        return source.get();
      }

      @Override
      public void close() {
        Stream.of(releases).forEach(Runnable::run);
      }
    };
  }
}
