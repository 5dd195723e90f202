/** Rows from CSV, JSON Lines and Parquet files into tables, and from queries into such files. */
@NullMarked
package serac.core.importing;

import org.jspecify.annotations.NullMarked;
