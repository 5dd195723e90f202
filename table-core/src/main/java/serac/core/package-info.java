/** What every other package shares: failures with a message for people, progress and cancelling. */
@NullMarked
package serac.core;

import org.jspecify.annotations.NullMarked;
