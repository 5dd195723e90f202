package serac.app.grid;

import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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

/**
 * Rows that are read a page at a time. It owns its sources, and is used on the interface thread.
 */
public final class PagedRows implements AutoCloseable {
  /** The grid stops here, or at about {@link Band#MAX_BYTES} of values. An export has no limit. */
  public static final int MAX_ROWS = 200_000;

  private static final int CELLS_A_PAGE = 20_000;
  private static final int COLUMNS_A_BAND = 50;

  /** How far reading has come. */
  public enum State {
    MORE,
    COMPLETE,
    LIMITED,
    FAILED
  }

  /** Gives the same rows in the same order, whichever of their columns are asked for. */
  public interface ColumnSource {
    Rows open(int fromColumn, int toColumn);
  }

  private final List<Rows.Column> columns;
  private final int bandWidth;
  private final List<Band> bands;
  private final Progress progress;
  private final List<Runnable> waiting = new ArrayList<>();
  private final ReadOnlyIntegerWrapper size = new ReadOnlyIntegerWrapper();
  private final ReadOnlyIntegerWrapper pages = new ReadOnlyIntegerWrapper();
  private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.MORE);
  private String failure = "";
  private boolean reading;

  private PagedRows(
      List<Rows.Column> columns, int bandWidth, ColumnSource source, Progress progress) {
    this.columns = columns;
    this.bandWidth = bandWidth;
    this.progress = progress;
    this.bands =
        IntStream.iterate(0, from -> from == 0 || from < columns.size(), from -> from + bandWidth)
            .mapToObj(
                from ->
                    new Band(() -> source.open(from, Math.min(from + bandWidth, columns.size()))))
            .toList();
  }

  /**
   * Reads the first page, so call it in the background, with the progress that the source heeds.
   */
  public static PagedRows open(Rows source, Progress progress) {
    List<Rows.Column> columns = source.columns();
    return new PagedRows(columns, Math.max(1, columns.size()), (from, to) -> source, progress)
        .withFirstPage();
  }

  /** As {@link #open}, but columns far to the right are read only when someone looks at them. */
  public static PagedRows openByColumns(
      List<Rows.Column> columns, ColumnSource source, Progress progress) {
    int bandWidth = Math.max(1, Math.min(COLUMNS_A_BAND, columns.size()));
    return new PagedRows(columns, bandWidth, source, progress).withFirstPage();
  }

  public List<Rows.Column> columns() {
    return columns;
  }

  /** False only for some cells of rows that were {@linkplain #openByColumns opened by columns}. */
  public boolean isRead(int row, int column) {
    return row < bands.get(column / bandWidth).rows().size();
  }

  /** The value of a cell that {@link #isRead}. */
  public @Nullable Object value(int row, int column) {
    return bands.get(column / bandWidth).rows().get(row).get(column % bandWidth);
  }

  /** The number of rows read so far. */
  public ReadOnlyIntegerProperty size() {
    return size.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<State> state() {
    return state.getReadOnlyProperty();
  }

  /** The number of pages read so far, which changes whenever cells arrive. */
  ReadOnlyIntegerProperty pages() {
    return pages.getReadOnlyProperty();
  }

  /** Why reading stopped early. The rows before that point are right. */
  String failure() {
    return failure;
  }

  /**
   * Reads a page towards the block's last row, unless one is under way or none is needed.
   *
   * @return whether some of the block is still to come
   */
  boolean readTowards(Selection block, Background background) {
    int count = state.get() == State.MORE ? block.bottom() + 1 : size.get();
    Optional<Band> behind =
        bands.subList(block.left() / bandWidth, block.right() / bandWidth + 1).stream()
            .filter(band -> band.lacks(Math.min(count, block.bottom() + 1)))
            .findFirst();
    if (!reading) {
      behind.ifPresent(band -> read(band, background));
    }
    return behind.isPresent();
  }

  /** Runs the action once every cell of the block is read, which may be now, or never. */
  void whenRead(Selection block, Background background, Runnable action) {
    if (readTowards(block, background)) {
      waiting.add(() -> whenRead(block, background, action));
    } else if (IntStream.rangeClosed(block.left(), block.right())
        .allMatch(column -> isRead(block.bottom(), column))) {
      action.run();
    }
  }

  private PagedRows withFirstPage() {
    Band.Page first = bands.get(0).read(pageRows(), progress);
    if (first.rows().isEmpty() && first.failure().isPresent()) {
      throw first.failure().get();
    }
    add(bands.get(0), first);
    return this;
  }

  private int pageRows() {
    return Math.max(60, Math.min(1_000, CELLS_A_PAGE / bandWidth));
  }

  private void read(Band band, Background background) {
    reading = true;
    int missing = size.get() - band.rows().size();
    int wanted = missing > 0 ? missing : pageRows();
    background.run(
        tr("Reading rows"),
        job -> {
          try (Progress.Registration ignored = job.onCancel(progress::cancel)) {
            return band.read(wanted, progress);
          }
        },
        page -> add(band, page),
        cause ->
            add(
                band,
                new Band.Page(
                    List.of(),
                    0,
                    true,
                    Optional.of(SeracException.wrap(tr("Cannot read on"), cause)))));
  }

  private void add(Band band, Band.Page page) {
    reading = false;
    band.add(page);
    size.set(Math.max(size.get(), band.rows().size()));
    if (page.failure().isPresent()) {
      failure = Failures.explain(page.failure().get());
      state.set(State.FAILED);
    } else if (state.get() == State.MORE && page.last()) {
      state.set(State.COMPLETE);
    } else if (state.get() == State.MORE
        && (size.get() >= MAX_ROWS || band.bytes() * bands.size() >= Band.MAX_BYTES)) {
      state.set(State.LIMITED);
    }
    pages.set(pages.get() + 1);
    List<Runnable> resumed = List.copyOf(waiting);
    waiting.clear();
    resumed.forEach(Runnable::run);
  }

  @Override
  public void close() {
    progress.cancel();
    bands.forEach(Band::close);
  }
}
