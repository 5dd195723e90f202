package serac.core.write.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;
import serac.core.engine.Session;
import serac.core.sql.ColumnPath;
import serac.core.sql.Sql;
import serac.core.table.TypeNames;

/**
 * The metrics of the float and double fields of a file that DuckDB wrote. A footer counts no NaN,
 * but DuckDB gives no bounds to a row group that has one, so only then is the column read again.
 */
final class FloatingMetrics {
  private FloatingMetrics() {}

  static List<FieldMetrics<?>> of(
      Path file, ParquetMetadata footer, Schema schema, Session session, Progress progress) {
    List<FieldMetrics<?>> metrics = new ArrayList<>();
    FileMetrics.chunksById(footer)
        .forEach(
            (id, chunks) -> {
              Type type = schema.findType(id);
              if (TypeNames.isFloating(type) && FileMetrics.hasOneValueForEachRow(schema, id)) {
                List<@Nullable Object> found =
                    chunks.stream().allMatch(FileMetrics::isBounded)
                        ? fromFooter(chunks)
                        : fromRows(file, schema, id, session, progress);
                metrics.add(
                    new FieldMetrics<@Nullable Object>(
                        id,
                        chunks.stream().mapToLong(ColumnChunkMetaData::getValueCount).sum(),
                        count(found.get(0)),
                        count(found.get(1)),
                        bound(type, found.get(2), -0.0),
                        bound(type, found.get(3), 0.0)));
              }
            });
    return metrics;
  }

  /** The counts of NULL and NaN, and the least and greatest other value. */
  private static List<@Nullable Object> fromFooter(List<ColumnChunkMetaData> chunks) {
    Statistics<?> all = Statistics.createStats(chunks.get(0).getPrimitiveType());
    chunks.forEach(chunk -> all.mergeStatistics(chunk.getStatistics()));
    return all.hasNonNullValue()
        ? Arrays.asList(all.getNumNulls(), 0, all.genericGetMin(), all.genericGetMax())
        : Arrays.asList(all.getNumNulls(), 0, null, null);
  }

  private static List<@Nullable Object> fromRows(
      Path file, Schema schema, int id, Session session, Progress progress) {
    return session
        .list(
            "SELECT count(*) - count(v), count(*) FILTER (isnan(v)), min(v) FILTER (NOT isnan(v)), max(v) FILTER (NOT isnan(v)) FROM (SELECT %s AS v FROM %s AS f)"
                .formatted(
                    ColumnPath.lineage(schema, id).stream()
                        .map(field -> Sql.quotedName(field.name()))
                        .collect(joining(".", "f.", "")),
                    ScratchParquetFiles.relation(file)),
            progress)
        .get(0);
  }

  private static long count(@Nullable Object value) {
    return ((Number) requireNonNull(value)).longValue();
  }

  /** SQL does not tell the two zeros apart, so a bound of zero is the one that covers both. */
  private static @Nullable Object bound(Type type, @Nullable Object value, double zero) {
    if (!(value instanceof Number number)) {
      return null;
    }
    double bound = number.doubleValue() == 0 ? zero : number.doubleValue();
    if (type instanceof Types.FloatType) {
      return (float) bound;
    }
    return bound;
  }
}
