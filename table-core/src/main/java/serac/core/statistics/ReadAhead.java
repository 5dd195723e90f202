package serac.core.statistics;

import static java.util.Objects.requireNonNull;
import static serac.core.text.Messages.tr;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import serac.core.CancelledException;
import serac.core.Progress;
import serac.core.SeracException;

/**
 * Works on a few files ahead of its reader. It has threads of its own, so that a long build does
 * not hold up plans.
 */
final class ReadAhead<T, R> implements AutoCloseable {
  private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
  private final ExecutorService workers =
      Executors.newFixedThreadPool(
          THREADS,
          work -> {
            Thread thread = new Thread(work, "serac-builder");
            thread.setDaemon(true);
            return thread;
          });
  private final Deque<Future<R>> begun = new ArrayDeque<>();
  private final List<T> items;
  private final String stage;
  private final Progress progress;
  private final Function<T, R> work;
  private int done;

  ReadAhead(List<T> items, String stage, Progress progress, Function<T, R> work) {
    this.items = items;
    this.stage = stage;
    this.progress = progress;
    this.work = work;
  }

  /** The result for the next item. */
  R next() {
    progress.report(stage, done, items.size());
    while (begun.size() <= THREADS && done + begun.size() < items.size()) {
      T item = items.get(done + begun.size());
      begun.add(workers.submit(() -> work.apply(item)));
    }
    done++;
    try {
      return begun.remove().get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } catch (ExecutionException e) {
      throw SeracException.wrap(tr("%s failed", stage), requireNonNull(e.getCause()));
    }
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }
}
