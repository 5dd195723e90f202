/** A change as a value, its review, and the one place that commits. */
@NullMarked
package serac.core.change;

import org.jspecify.annotations.NullMarked;
