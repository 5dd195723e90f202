/** The demo lake: small tables, each of which shows something. */
@NullMarked
package serac.core.demo;

import org.jspecify.annotations.NullMarked;
