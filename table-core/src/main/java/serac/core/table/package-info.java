/** An open table as immutable values: its schemas, layouts, history and files. */
@NullMarked
package serac.core.table;

import org.jspecify.annotations.NullMarked;
