/** Access to files, and to tables that were moved away from their recorded location. */
@NullMarked
package serac.core.storage;

import org.jspecify.annotations.NullMarked;
