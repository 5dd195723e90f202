package serac.core.change.ref;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import serac.core.change.TableEdit;

/** An edit that is taken back by putting the refs where they were. */
interface RefEdit extends TableEdit {
  @Override
  default Optional<List<TableEdit>> inverse(TableMetadata before, TableMetadata after) {
    return Refs.restoring(before, after);
  }
}
