/** Dialogs that create, rename and drop namespaces and tables. */
@NullMarked
package serac.app.catalog;

import org.jspecify.annotations.NullMarked;
