/** The command line: a thin face on the core. */
@NullMarked
package serac.app.cli;

import org.jspecify.annotations.NullMarked;
