/**
 * Which files a filter keeps and why it skips the others, and reading the rows of those it keeps.
 */
@NullMarked
package serac.core.scan;

import org.jspecify.annotations.NullMarked;
