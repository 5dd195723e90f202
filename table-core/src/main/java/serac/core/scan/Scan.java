package serac.core.scan;

import java.util.List;
import serac.core.filter.Filter;
import serac.core.table.TableState;

/** The data files that may hold a filter's rows, ready to be read. */
public record Scan(TableState state, Filter filter, List<LiveFile> files) {
  /** The same scan over some of its files. */
  public Scan withFiles(List<LiveFile> some) {
    return new Scan(state, filter, some);
  }
}
