/** Workloads, advice on layout and indexes, and A/B trials of that advice on a branch. */
@NullMarked
package serac.core.tune;

import org.jspecify.annotations.NullMarked;
