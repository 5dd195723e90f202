package serac.app.grid;

import static serac.app.ui.Messages.tr;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import serac.app.ui.Background;
import serac.core.Failures;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.text.Rows;

/** Rows that are read a page at a time. It owns its source, and is used on the interface thread. */
public final class PagedRows implements AutoCloseable {
  /** The grid stops here, or at about {@link #MAX_BYTES} of values. An export has no limit. */
  public static final int MAX_ROWS = 200_000;

  private static final long MAX_BYTES = 256L << 20;
  private static final int CELLS_A_PAGE = 20_000;

  /** How far reading has come. */
  public enum State {
    MORE,
    COMPLETE,
    LIMITED,
    FAILED
  }

  private record Page(
      List<List<@Nullable Object>> rows,
      long bytes,
      boolean last,
      Optional<RuntimeException> failure) {}

  private final Rows source;
  private final Progress progress;
  private final List<Rows.Column> columns;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private final ReadOnlyIntegerWrapper size = new ReadOnlyIntegerWrapper();
  private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.MORE);
  private String failure = "";
  private long bytes;
  private boolean reading;

  private PagedRows(Rows source, Progress progress) {
    this.source = source;
    this.progress = progress;
    this.columns = source.columns();
  }

  /**
   * Reads the first page, so call it in the background, with the progress that the source heeds.
   */
  public static PagedRows open(Rows source, Progress progress) {
    PagedRows paged = new PagedRows(source, progress);
    Page first = paged.read();
    if (first.rows().isEmpty() && first.failure().isPresent()) {
      throw first.failure().get();
    }
    paged.append(first);
    return paged;
  }

  public List<Rows.Column> columns() {
    return columns;
  }

  public List<@Nullable Object> row(int index) {
    return rows.get(index);
  }

  /** The number of rows read so far. */
  public ReadOnlyIntegerProperty size() {
    return size.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<State> state() {
    return state.getReadOnlyProperty();
  }

  /** Why reading stopped early. The rows before that point are right. */
  String failure() {
    return failure;
  }

  /** Reads on, unless that is under way or there is no more. */
  void more(Background background) {
    if (reading || state.get() != State.MORE) {
      return;
    }
    reading = true;
    background.run(
        tr("Reading rows"),
        job -> {
          try (Progress.Registration ignored = job.onCancel(progress::cancel)) {
            return read();
          }
        },
        this::append,
        cause ->
            append(
                new Page(
                    List.of(),
                    0,
                    true,
                    Optional.of(SeracException.wrap(tr("Cannot read on"), cause)))));
  }

  private synchronized Page read() {
    int wanted = Math.max(60, Math.min(1_000, CELLS_A_PAGE / Math.max(1, columns.size())));
    List<List<@Nullable Object>> page = new ArrayList<>();
    long weight = 0;
    try {
      while (page.size() < wanted && weight < MAX_BYTES / 8) {
        progress.checkCancelled();
        List<@Nullable Object> row = source.next();
        if (row == null) {
          source.close();
          return new Page(page, weight, true, Optional.empty());
        }
        page.add(row);
        weight += weigh(row);
      }
      return new Page(page, weight, false, Optional.empty());
    } catch (RuntimeException e) {
      source.close();
      return new Page(page, weight, true, Optional.of(e));
    }
  }

  private void append(Page page) {
    reading = false;
    rows.addAll(page.rows());
    bytes += page.bytes();
    page.failure().ifPresent(cause -> failure = Failures.explain(cause));
    if (page.last()) {
      state.set(page.failure().isPresent() ? State.FAILED : State.COMPLETE);
    } else if (rows.size() >= MAX_ROWS || bytes >= MAX_BYTES) {
      state.set(State.LIMITED);
    }
    size.set(rows.size());
  }

  private static long weigh(@Nullable Object value) {
    if (value instanceof Collection<?> parts) {
      return 24 + parts.stream().mapToLong(PagedRows::weigh).sum();
    } else if (value instanceof Map<?, ?> map) {
      return 32L * map.size() + weigh(map.values());
    } else if (value instanceof byte[] binary) {
      return 16L + binary.length;
    }
    return value instanceof String text ? 40 + text.length() : 24;
  }

  @Override
  public void close() {
    progress.cancel();
    synchronized (this) {
      if (state.get() == State.MORE || state.get() == State.LIMITED) {
        source.close();
      }
    }
  }
}
