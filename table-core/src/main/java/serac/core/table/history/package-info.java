/** A table's snapshots and refs: the graph, and comparing two of its points. */
@NullMarked
package serac.core.table.history;

import org.jspecify.annotations.NullMarked;
