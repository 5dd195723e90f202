/** Gathering and reading statistics, and building indexes. */
@NullMarked
package serac.core.statistics;

import org.jspecify.annotations.NullMarked;
