/** What Serac remembers, and where it keeps it. */
@NullMarked
package serac.core.settings;

import org.jspecify.annotations.NullMarked;
