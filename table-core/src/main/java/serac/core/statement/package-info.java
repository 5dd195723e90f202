/** Typed statements, read into the same changes that dialogs build, or into queries. */
@NullMarked
package serac.core.statement;

import org.jspecify.annotations.NullMarked;
