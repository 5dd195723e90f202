/** Edits to branches and tags. */
@NullMarked
package serac.core.change.ref;

import org.jspecify.annotations.NullMarked;
