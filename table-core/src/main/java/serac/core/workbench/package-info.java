/** Where the parts of the core are put together, for the window and the command line alike. */
@NullMarked
package serac.core.workbench;

import org.jspecify.annotations.NullMarked;
