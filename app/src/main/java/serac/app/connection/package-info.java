/** Adding and removing connections. */
@NullMarked
package serac.app.connection;

import org.jspecify.annotations.NullMarked;
