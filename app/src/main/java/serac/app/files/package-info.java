/** The Files page: manifests, their files, and the metadata JSON. */
@NullMarked
package serac.app.files;

import org.jspecify.annotations.NullMarked;
