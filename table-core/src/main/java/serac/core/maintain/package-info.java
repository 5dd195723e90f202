/** Compaction, manifest rewrites, expiry, orphan removal and the health check. */
@NullMarked
package serac.core.maintain;

import org.jspecify.annotations.NullMarked;
