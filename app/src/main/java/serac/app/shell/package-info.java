/** The window's frame: the tree, the tabs, the menus, and which pages and actions there are. */
@NullMarked
package serac.app.shell;

import org.jspecify.annotations.NullMarked;
