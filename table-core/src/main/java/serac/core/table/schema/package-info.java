/** Schemas as histories: what changed between two versions, by field id. */
@NullMarked
package serac.core.table.schema;

import org.jspecify.annotations.NullMarked;
