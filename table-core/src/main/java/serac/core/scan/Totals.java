package serac.core.scan;

/** Of data files. Rows are counted as written, before deletes. */
public record Totals(long files, long bytes, long rows) {
  public static final Totals NONE = new Totals(0, 0, 0);

  public Totals plus(Totals other) {
    return new Totals(files + other.files, bytes + other.bytes, rows + other.rows);
  }

  public Totals minus(Totals other) {
    return new Totals(files - other.files, bytes - other.bytes, rows - other.rows);
  }
}
