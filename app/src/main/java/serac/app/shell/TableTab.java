package serac.app.shell;

import static serac.core.text.Messages.tr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import serac.app.model.TableModel;
import serac.app.ui.control.Buttons;
import serac.app.ui.control.Labels;
import serac.app.ui.control.Layouts;
import serac.app.ui.control.LoaderPane;

/** One table: its header, the row of pages, and the page that shows. */
final class TableTab extends StackPane {
  private final TableModel table;
  private final Map<String, Node> built = new HashMap<>();
  private final StackPane page = Layouts.grow(new StackPane());

  /** {@code inFront} says whether the tab is the selected one. */
  TableTab(TableModel table, ObservableValue<Boolean> inFront) {
    this.table = table;
    page.setMinSize(0, 0);
    ExternalCommitWatcher watch = new ExternalCommitWatcher(table, inFront);
    Node newer =
        Layouts.styled(
            Layouts.row(
                Labels.of(tr("Someone else has committed to this table since it was loaded.")),
                Buttons.flat(tr("Refresh"), Feather.REFRESH_CW, table::refresh)),
            "banner");
    Node content =
        new VBox(
            new TableHeader(table), pageButtons(), Layouts.showWhen(newer, watch.behind()), page);
    getChildren().add(new LoaderPane<>(table.loader(), loaded -> content).preparing(content));
    table.page().subscribe(this::turnPage);
    table.loader().onValue(loaded -> showPage());
    // Whoever opened the tab has chosen its page by then.
    Platform.runLater(this::showPage);
  }

  private Node pageButtons() {
    HBox buttons = Layouts.styled(new HBox(), "page-buttons");
    for (Features.Page each : Features.pages()) {
      Button button = Buttons.of(each.title(), () -> table.page().set(each.id()));
      button.getStyleClass().setAll("page-button");
      table
          .page()
          .subscribe(
              id ->
                  button.pseudoClassStateChanged(
                      PseudoClass.getPseudoClass("selected"), id.equals(each.id())));
      buttons.getChildren().add(button);
    }
    return buttons;
  }

  private void showPage() {
    List<Features.Page> pages = Features.pages();
    String id = table.page().get();
    Features.Page wanted =
        pages.stream().filter(each -> each.id().equals(id)).findFirst().orElse(pages.get(0));
    if (table.stateProperty().get().isEmpty() && !wanted.early()) {
      page.getChildren().clear();
      return;
    }
    Node shown = built.computeIfAbsent(wanted.id(), key -> wanted.view().apply(table));
    if (!page.getChildren().contains(shown)) {
      page.getChildren().setAll(shown);
    }
  }

  private void turnPage() {
    showPage();
    page.getChildren().stream().filter(shown -> !shown.isFocusWithin()).forEach(Node::requestFocus);
  }
}
