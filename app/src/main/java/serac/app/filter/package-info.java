/** The box in which a SQL condition is typed or built. */
@NullMarked
package serac.app.filter;

import org.jspecify.annotations.NullMarked;
