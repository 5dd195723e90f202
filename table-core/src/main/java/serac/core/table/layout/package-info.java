/** Partition specs and sort orders as people read them. */
@NullMarked
package serac.core.table.layout;

import org.jspecify.annotations.NullMarked;
