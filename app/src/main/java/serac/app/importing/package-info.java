/** The dialog that imports a file. */
@NullMarked
package serac.app.importing;

import org.jspecify.annotations.NullMarked;
