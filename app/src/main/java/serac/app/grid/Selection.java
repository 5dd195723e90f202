package serac.app.grid;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import serac.core.text.CsvExport;
import serac.core.text.Rows;

/** A block of cells, from where it was started to the cell that has the focus. */
record Selection(int anchorRow, int anchorColumn, int row, int column) {
  static Selection of(int row, int column) {
    return new Selection(row, column, row, column);
  }

  Selection to(int otherRow, int otherColumn, boolean extend) {
    return extend
        ? new Selection(anchorRow, anchorColumn, otherRow, otherColumn)
        : of(otherRow, otherColumn);
  }

  boolean contains(int otherRow, int otherColumn) {
    return between(otherRow, anchorRow, row) && between(otherColumn, anchorColumn, column);
  }

  /** The cells as a spreadsheet pastes them. */
  String text(PagedRows rows, boolean withNames) {
    int from = Math.min(anchorColumn, column);
    int to = Math.max(anchorColumn, column) + 1;
    Stream<List<?>> names =
        withNames
            ? Stream.of(rows.columns().stream().map(Rows.Column::name).toList())
            : Stream.empty();
    return Stream.concat(
            names,
            IntStream.rangeClosed(Math.min(anchorRow, row), Math.max(anchorRow, row))
                .mapToObj(rows::row))
        .map(
            values -> values.subList(from, to).stream().map(Selection::cell).collect(joining("\t")))
        .collect(joining("\n"));
  }

  private static String cell(@Nullable Object value) {
    String text = value == null ? "" : CsvExport.cell(value);
    return text.startsWith("\"") || text.chars().anyMatch(c -> c == '\t' || c == '\n' || c == '\r')
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  private static boolean between(int value, int one, int other) {
    return value >= Math.min(one, other) && value <= Math.max(one, other);
  }
}
