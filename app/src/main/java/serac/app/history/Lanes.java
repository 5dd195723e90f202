package serac.app.history;

import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.shape.CubicCurve;
import javafx.scene.shape.Line;
import javafx.scene.shape.Shape;
import serac.app.ui.Layouts;
import serac.core.table.history.SnapshotGraph;

/** One row's piece of the graph. */
final class Lanes extends Pane {
  static final double HEIGHT = 30;
  private static final double PITCH = 16;
  private static final double MAX_WIDTH = 200;
  private static final int COLOURS = 6;

  private final double pitch;

  Lanes(SnapshotGraph.Row row, int lanes) {
    pitch = Math.min(PITCH, MAX_WIDTH / lanes);
    double width = x(lanes - 1) + PITCH;
    setMinSize(width, HEIGHT);
    setPrefSize(width, HEIGHT);
    double middle = HEIGHT / 2;
    double here = x(row.lane());
    row.passing().stream()
        .forEach(lane -> add(new Line(x(lane), 0, x(lane), HEIGHT), lane, "edge"));
    row.arriving().stream()
        .forEach(
            lane ->
                add(
                    new CubicCurve(x(lane), 0, x(lane), middle, x(lane), middle, here, middle),
                    lane,
                    "edge"));
    if (row.parent() != SnapshotGraph.Parent.NONE) {
      boolean expired = row.parent() == SnapshotGraph.Parent.EXPIRED;
      add(
          new Line(here, middle, here, expired ? HEIGHT - 2 : HEIGHT),
          row.lane(),
          expired ? "expired-edge" : "edge");
    }
    add(
        new Circle(here, middle, 4.5),
        row.lane(),
        row.standing() == SnapshotGraph.Standing.ON_REF ? "commit" : "loose-commit");
  }

  /** The style class that gives the lane's colour. */
  static String colour(int lane) {
    return "lane-" + (lane == 0 ? 0 : 1 + (lane - 1) % (COLOURS - 1));
  }

  private double x(int lane) {
    return Math.rint(PITCH + lane * pitch);
  }

  private void add(Shape shape, int lane, String style) {
    getChildren().add(Layouts.styled(shape, style, colour(lane)));
  }
}
