/**
 * Branches of events merged into branches of rows, and the feed of changes between two snapshots.
 */
@NullMarked
package serac.core.stream;

import org.jspecify.annotations.NullMarked;
