/** A view's tab and the dialogs that create and change views. */
@NullMarked
package serac.app.view;

import org.jspecify.annotations.NullMarked;
