/** SQL over planned files: Iceberg plans, DuckDB executes. */
@NullMarked
package serac.core.query;

import org.jspecify.annotations.NullMarked;
