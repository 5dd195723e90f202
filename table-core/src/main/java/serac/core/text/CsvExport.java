package serac.core.text;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;

/**
 * Rows as text that a spreadsheet opens safely: text never runs as a formula, numbers stay numbers.
 */
public final class CsvExport {
  private static final Pattern FORMULA = Pattern.compile("^(\\s*[=+\\-@]|[\\t\\r])");
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.MINIMAL).get();

  private CsvExport() {}

  /** Writes a header and every remaining row, and returns the number of rows. */
  public static long write(Rows rows, Appendable out, Progress progress) throws IOException {
    CSVPrinter printer = new CSVPrinter(out, FORMAT);
    printer.printRecord(rows.columns().stream().map(column -> cell(column.name())).toList());
    long count = 0;
    for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
      for (Object value : row) {
        printer.print(value == null ? null : cell(value));
      }
      printer.println();
      progress.report(tr("Exporting rows"), ++count, 0);
    }
    printer.flush();
    return count;
  }

  /** One cell's text, behind an apostrophe if a spreadsheet would take it for a formula. */
  public static String cell(Object value) {
    String text = Values.text(value);
    boolean number = value instanceof Number n && Double.isFinite(n.doubleValue());
    return !number && FORMULA.matcher(text).find() ? "'" + text : text;
  }
}
