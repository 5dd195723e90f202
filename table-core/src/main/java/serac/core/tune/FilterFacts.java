package serac.core.tune;

import serac.core.filter.Filter;
import serac.core.scan.Totals;

/**
 * How much one filter reads, and how much of that it needs. Shares are of the table, from 0 to 1.
 *
 * @param rowsMatched as found in a sample of the files
 * @param filesMatched the sampled files that hold a matching row
 */
public record FilterFacts(
    Workloads.Entry entry,
    Filter filter,
    Totals kept,
    Totals total,
    double rowsMatched,
    double filesMatched) {
  /** Whether it reads several files, and several times the rows that it returns. */
  public boolean isWasteful() {
    return kept.files() > 2 && (double) kept.rows() > 3 * rowsMatched * (double) total.rows();
  }

  /** Whether most of the files that it reads hold no match, which is what an index can tell. */
  boolean readsFilesInVain() {
    return (double) kept.files() > 2 * filesMatched * (double) total.files();
  }
}
