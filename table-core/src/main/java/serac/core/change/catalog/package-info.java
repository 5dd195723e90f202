/** Changes to what a catalog holds: namespaces and tables. */
@NullMarked
package serac.core.change.catalog;

import org.jspecify.annotations.NullMarked;
