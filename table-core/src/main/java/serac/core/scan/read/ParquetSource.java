package serac.core.scan.read;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.schema.MessageType;
import serac.core.scan.LiveFile;

/**
 * A local Parquet file that DuckDB reads: a data file itself, or a copy of a part of one.
 *
 * @param original the data file whose consecutive rows these are; empty for any other rows
 * @param schema with field ids
 * @param firstPosition the position in the original of the first row
 * @param positions which of the original's rows are read
 * @param marks as in {@link FilePart}
 */
record ParquetSource(
    Optional<LiveFile> original,
    Path path,
    MessageType schema,
    long firstPosition,
    long rows,
    PositionFilter positions,
    Map<Integer, Object> marks) {
  long rowsRead() {
    return positions.kind() == PositionFilter.Kind.ONLY ? rowsListed() : rows - rowsListed();
  }

  long rowsListed() {
    return positions.listed().rangeCardinality(firstPosition, firstPosition + rows);
  }
}
