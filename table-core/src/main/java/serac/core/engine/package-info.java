/** DuckDB, confined to the files that each piece of work is given. */
@NullMarked
package serac.core.engine;

import org.jspecify.annotations.NullMarked;
