package serac.app.ui;

import static serac.app.ui.Messages.tr;

import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Ticks some of many items, with a search box. All and None apply to what the search shows. */
public final class CheckList<T> extends VBox {
  private final ObservableSet<T> checked = FXCollections.observableSet(new HashSet<>());

  public CheckList(
      String searchPrompt, List<T> items, Function<T, String> text, Predicate<T> initially) {
    items.stream().filter(initially).forEach(checked::add);
    TextField search = Inputs.search(searchPrompt, Feather.SEARCH);
    ListView<T> list = Lists.of(searchPrompt, item -> box(item, text.apply(item)));
    list.setFixedCellSize(28);
    list.setPrefHeight(28 * 12);
    search
        .textProperty()
        .subscribe(
            typed ->
                list.getItems()
                    .setAll(
                        items.stream()
                            .filter(item -> Inputs.matches(text.apply(item), typed))
                            .toList()));
    Consumer<Boolean> setShown =
        ticked -> {
          list.getItems().forEach(item -> set(item, ticked));
          list.refresh();
        };
    getChildren()
        .addAll(
            Layouts.toolbar(
                search,
                Buttons.of(tr("All"), () -> setShown.accept(true)),
                Buttons.of(tr("None"), () -> setShown.accept(false))),
            list);
  }

  public ObservableSet<T> checked() {
    return checked;
  }

  private Node box(T item, String text) {
    CheckBox box = Inputs.check(text, checked.contains(item));
    box.setOnAction(event -> set(item, box.isSelected()));
    return box;
  }

  private void set(T item, boolean ticked) {
    if (ticked) {
      checked.add(item);
    } else {
      checked.remove(item);
    }
  }
}
