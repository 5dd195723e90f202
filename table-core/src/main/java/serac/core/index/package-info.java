/**
 * Index definitions, blob formats and look-ups, and the Puffin files that Serac keeps beside a
 * table.
 */
@NullMarked
package serac.core.index;

import org.jspecify.annotations.NullMarked;
