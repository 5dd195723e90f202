/** The small kit that every page and dialog is built from. It knows nothing of tables. */
@NullMarked
package serac.app.ui;

import org.jspecify.annotations.NullMarked;
