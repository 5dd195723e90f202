/** The maintenance dialogs, and the health check on the Overview. */
@NullMarked
package serac.app.maintain;

import org.jspecify.annotations.NullMarked;
