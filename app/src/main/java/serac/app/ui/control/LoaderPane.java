package serac.app.ui.control;

import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import serac.app.ui.task.Job;
import serac.app.ui.task.Loader;

/** Shows a loader's answer, and its loading and failed states. */
public final class LoaderPane<T> extends StackPane {
  private final Loader<T> loader;
  private final StackPane content = new StackPane();
  private final StackPane state = new StackPane();
  private Node empty = new Region();
  private Function<Throwable, Optional<Node>> remedy = failure -> Optional.empty();

  /** {@code view} is asked for each answer, and may give the same node again. */
  public LoaderPane(Loader<T> loader, Function<T, Node> view) {
    this.loader = loader;
    getChildren().addAll(content, state);
    setMinSize(0, 0);
    VBox.setVgrow(this, Priority.ALWAYS);
    loader.onValue(
        value -> {
          Node next = view.apply(value);
          if (!content.getChildren().contains(next)) {
            content.getChildren().setAll(next);
          }
        });
    loader.value().addListener(changed -> showState());
    loader.failure().addListener(changed -> showState());
    loader.job().addListener(changed -> showState());
    showState();
  }

  /** What shows while nothing has been asked. */
  public LoaderPane<T> whenEmpty(Node placeholder) {
    empty = placeholder;
    showState();
    return this;
  }

  /** Styles, unseen, the node that the first answer will show, so that it then shows sooner. */
  public LoaderPane<T> preparing(Node view) {
    content.getChildren().setAll(view);
    return this;
  }

  /** Offers a way out of some failures, beside trying again. */
  public LoaderPane<T> withRemedy(Function<Throwable, Optional<Node>> offer) {
    remedy = offer;
    return this;
  }

  private void showState() {
    boolean answered = loader.value().get().isPresent();
    Optional<Job> job = loader.job().get();
    Optional<Throwable> failure = loader.failure().get();
    Layouts.show(content, answered);
    Layouts.show(state, !answered);
    content.setOpacity(job.isPresent() ? 0.75 : 1);
    if (answered) {
      state.getChildren().clear();
    } else if (job.isPresent()) {
      state.getChildren().setAll(Placeholders.loading(job.get()));
    } else {
      state
          .getChildren()
          .setAll(
              failure
                  .map(cause -> Placeholders.failed(cause, loader::retry, remedy.apply(cause)))
                  .orElse(empty));
    }
  }
}
