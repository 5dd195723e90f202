/** Edits to a table's columns, at any depth. */
@NullMarked
package serac.core.change.schema;

import org.jspecify.annotations.NullMarked;
