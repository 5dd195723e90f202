/**
 * Big jobs on a Spark Connect server, which writes to a staging branch that Serac then publishes.
 */
@NullMarked
package serac.core.spark;

import org.jspecify.annotations.NullMarked;
