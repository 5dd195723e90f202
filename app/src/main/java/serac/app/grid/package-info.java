/** Rows in a grid that is read as it scrolls, and in which only the cells in view exist. */
@NullMarked
package serac.app.grid;

import org.jspecify.annotations.NullMarked;
