package serac.app.desk;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import serac.core.change.Change;

/**
 * The changes that repeat on one connection. They outlast their tabs, and stop when it is locked or
 * closed.
 */
public final class Repetitions {
  private final ConnectionModel connection;
  private final ObservableMap<Change, Repetition> running = FXCollections.observableHashMap();

  Repetitions(ConnectionModel connection) {
    this.connection = connection;
  }

  public ObservableValue<Optional<Repetition>> of(Change change) {
    return Bindings.createObjectBinding(() -> Optional.ofNullable(running.get(change)), running);
  }

  /** The first run starts at once. */
  public void start(Change change, Duration interval) {
    stop(change);
    Repetition repetition = new Repetition(connection, change, interval);
    running.put(change, repetition);
    repetition.run();
  }

  public void stop(Change change) {
    Optional.ofNullable(running.remove(change)).ifPresent(Repetition::stop);
  }

  void stop(Change change, Repetition cancelled) {
    running.remove(change, cancelled);
    cancelled.stop();
  }

  void stopAll() {
    List.copyOf(running.keySet()).forEach(this::stop);
  }
}
