/** The Statistics page: column figures, indexes and Puffin files, with their dialogs. */
@NullMarked
package serac.app.statistics;

import org.jspecify.annotations.NullMarked;
