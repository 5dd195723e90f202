/** The SQL console. */
@NullMarked
package serac.app.console;

import org.jspecify.annotations.NullMarked;
