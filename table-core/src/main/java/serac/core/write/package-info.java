/** Rows into data files, and the statements that change rows. */
@NullMarked
package serac.core.write;

import org.jspecify.annotations.NullMarked;
