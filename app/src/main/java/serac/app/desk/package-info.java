/** What pages and dialogs work with: the window's services, a connection, and an open table. */
@NullMarked
package serac.app.desk;

import org.jspecify.annotations.NullMarked;
