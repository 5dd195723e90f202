package serac.journey.benchmarks;

import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.scene.Scene;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.stage.Stage;

/** The baseline for a launch: JavaFX with a small table, and nothing else. */
public final class BareWindow {
  private BareWindow() {}

  public static void main(String[] arguments) {
    Platform.startup(
        () -> {
          TableView<Integer> table =
              new TableView<>(
                  FXCollections.observableArrayList(IntStream.range(0, 100).boxed().toList()));
          for (int i = 0; i < 5; i++) {
            TableColumn<Integer, Integer> column = new TableColumn<>("c" + i);
            column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(row.getValue()));
            table.getColumns().add(column);
          }
          Stage stage = new Stage();
          stage.setScene(new Scene(table, 1360, 860));
          table.setStyle(
              "-fx-background-color: #%06x; -fx-padding: 300 0 0 0;".formatted(Launch.FIRST_CELL));
          stage.show();
        });
  }
}
