/** Connections to catalogs and folders: finding tables, and deciding who may write to them. */
@NullMarked
package serac.core.catalog;

import org.jspecify.annotations.NullMarked;
