/** The review pane in which every change ends, and the dialog frame that leads to it. */
@NullMarked
package serac.app.review;

import org.jspecify.annotations.NullMarked;
