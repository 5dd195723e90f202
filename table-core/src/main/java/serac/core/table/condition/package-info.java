/** SQL conditions written for people who click rather than type. */
@NullMarked
package serac.core.table.condition;

import org.jspecify.annotations.NullMarked;
