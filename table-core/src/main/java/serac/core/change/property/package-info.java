/** Edits to a table's properties, and upgrading its format. */
@NullMarked
package serac.core.change.property;

import org.jspecify.annotations.NullMarked;
