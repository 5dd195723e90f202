package serac.app.grid;

import java.util.Arrays;
import serac.core.text.Rows;

/** Where each column of a grid starts and ends. */
final class ColumnWidths {
  private static final double CHARACTER = 7.6;
  private static final int SAMPLED_ROWS = 30;
  private static final int MIN_CHARACTERS = 7;

  private final double[] starts;

  /** Wide enough for the header and some of the first page's values, guessed from their lengths. */
  ColumnWidths(PagedRows rows) {
    starts = new double[rows.columns().size() + 1];
    int sampled = Math.min(rows.size().get(), rows.columns().size() > 200 ? 3 : SAMPLED_ROWS);
    for (int i = 0; i < rows.columns().size(); i++) {
      Rows.Column column = rows.columns().get(i);
      int typeLength = Math.max(MIN_CHARACTERS, Math.min(12, column.type().length()));
      int longest = Math.max(length(column.name()) + 2, typeLength);
      for (int sample = 0; sample < sampled; sample++) {
        int row = sample * (rows.size().get() - 1) / Math.max(1, sampled - 1);
        longest = Math.max(longest, length(GridCell.text(rows.row(row).get(i))));
      }
      starts[i + 1] = starts[i] + Math.ceil(Math.min(360, 24 + longest * CHARACTER));
    }
  }

  double start(int column) {
    return starts[column];
  }

  double width(int column) {
    return starts[column + 1] - starts[column];
  }

  double total() {
    return starts[starts.length - 1];
  }

  /** The column at this distance from the first one's start, or the nearest. */
  int at(double x) {
    int found = Arrays.binarySearch(starts, x);
    return Math.max(0, Math.min(starts.length - 2, found >= 0 ? found : -found - 2));
  }

  void resize(int column, double width) {
    double growth = Math.rint(Math.max(40, width)) - width(column);
    for (int i = column + 1; i < starts.length; i++) {
      starts[i] += growth;
    }
  }

  /** East Asian characters are twice as wide. */
  private static int length(String text) {
    return text.length() + (int) text.chars().filter(c -> c >= 0x2E80).count();
  }
}
