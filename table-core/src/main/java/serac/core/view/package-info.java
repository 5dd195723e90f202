/**
 * Iceberg views: plain, authorized and materialized, with their grants and the roles that read
 * them.
 */
@NullMarked
package serac.core.view;

import org.jspecify.annotations.NullMarked;
