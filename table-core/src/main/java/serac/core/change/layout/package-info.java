/** Edits to how a table's rows are laid out: its partition spec and sort order. */
@NullMarked
package serac.core.change.layout;

import org.jspecify.annotations.NullMarked;
