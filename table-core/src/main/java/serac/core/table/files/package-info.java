/** What a table's manifests, data files and metadata files hold, decoded for people. */
@NullMarked
package serac.core.table.files;

import org.jspecify.annotations.NullMarked;
