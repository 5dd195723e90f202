/** One reading of a SQL condition, into the part that can prune files and the part that cannot. */
@NullMarked
package serac.core.filter;

import org.jspecify.annotations.NullMarked;
