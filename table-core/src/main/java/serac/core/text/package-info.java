/** Names, values and quantities as text: for people, for SQL and for JSON. */
@NullMarked
package serac.core.text;

import org.jspecify.annotations.NullMarked;
