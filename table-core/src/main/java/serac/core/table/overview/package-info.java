/** A table's headline figures, and how they grew. */
@NullMarked
package serac.core.table.overview;

import org.jspecify.annotations.NullMarked;
