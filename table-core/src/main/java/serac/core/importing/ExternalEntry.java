package serac.core.importing;

import static serac.core.text.Messages.tr;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import serac.core.SeracException;
import serac.core.storage.Locations;
import serac.core.table.TypeNames;

/** Works out a file's manifest entry from its footer and its folders, stating only what is sure. */
final class ExternalEntry {
  private final ExternalFile file;
  private final TableMetadata table;
  private final NameMapping mapping;
  private final ExternalColumns columns;

  ExternalEntry(ExternalFile file, TableMetadata table, NameMapping mapping) {
    this.file = file;
    this.table = table;
    this.mapping = mapping;
    this.columns = new ExternalColumns(file, table.schema(), mapping);
  }

  DataFile dataFile(MetricsConfig config) {
    DataFiles.Builder entry =
        DataFiles.builder(table.spec())
            .withPath(Locations.of(file.path()))
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.bytes())
            .withSplitOffsets(ParquetUtil.getSplitOffsets(file.footer()))
            .withMetrics(metrics(config));
    PartitionData partition = partition();
    return (table.spec().isPartitioned() ? entry.withPartition(partition) : entry).build();
  }

  private Metrics metrics(MetricsConfig config) {
    Metrics found = ParquetUtil.footerMetrics(file.footer(), Stream.empty(), config, mapping);
    Map<Integer, Long> nulls = new HashMap<>(found.nullValueCounts());
    nulls
        .keySet()
        .removeIf(
            id ->
                columns.chunks(id).stream()
                    .anyMatch(chunk -> !chunk.getStatistics().isNumNullsSet()));
    return new Metrics(
        found.recordCount(),
        found.columnSizes(),
        found.valueCounts(),
        nulls,
        Map.of(),
        trueBounds(found.lowerBounds()),
        trueBounds(found.upperBounds()));
  }

  private Map<Integer, ByteBuffer> trueBounds(Map<Integer, ByteBuffer> bounds) {
    Map<Integer, ByteBuffer> kept = new HashMap<>(bounds);
    kept.keySet().removeIf(id -> !columns.hasTrueBounds(id));
    return kept;
  }

  private PartitionData partition() {
    PartitionSpec spec = table.spec();
    PartitionData partition = new PartitionData(spec.partitionType());
    Set<String> unused = new HashSet<>(file.folders().keySet());
    unused.removeIf(file.schema()::containsField);
    Set<Integer> constants = new HashSet<>();
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      if (field.transform().isVoid()) {
        continue;
      }
      Optional<String> folder =
          Stream.of(table.schema().findColumnName(field.sourceId()), field.name())
              .filter(file.folders()::containsKey)
              .findFirst();
      Optional<Object> value = value(field, folder);
      folder.ifPresent(unused::remove);
      value.ifPresent(present -> constants.add(field.sourceId()));
      partition.set(i, value.orElse(null));
    }
    if (!unused.isEmpty()) {
      throw file.refusal(
          tr(
              "The table is not partitioned by %s, so the value in the folder's name would be lost. Add that partition field, or import the files instead.",
              String.join(", ", unused)));
    }
    columns.requireEveryRequired(constants);
    return partition;
  }

  private Optional<Object> value(PartitionField field, Optional<String> folder) {
    Type type = table.schema().findType(field.sourceId());
    Optional<String> named = folder.filter(unused -> field.transform().isIdentity());
    if (!columns.has(field.sourceId())) {
      return inFolder(named.orElseThrow(() -> notOnePartition(field)), type);
    }
    Optional<Object> value = inRows(field, type);
    if (named.isPresent() && !inFolder(named.get(), type).equals(value)) {
      throw file.refusal(tr("Its rows have another %s than its folder's name gives.", named.get()));
    }
    return value;
  }

  private Optional<Object> inFolder(String name, Type type) {
    Optional<String> text = file.folders().getOrDefault(name, Optional.empty());
    try {
      return text.map(given -> parse(given, type));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw file.refusal(
          tr(
              "Its folder gives %s as \"%s\", which is no %s.",
              name, text.orElse(""), TypeNames.of(type)));
    }
  }

  private static Object parse(String text, Type type) {
    return switch (type.typeId()) {
      case STRING -> text;
      case INTEGER -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case DECIMAL -> new BigDecimal(text).setScale(((Types.DecimalType) type).scale());
      case DATE, TIMESTAMP -> Literal.of(text.replace(' ', 'T')).to(type).value();
      default -> {
        if (type.typeId() != Type.TypeID.BOOLEAN || !text.matches("(?i)true|false")) {
          throw new IllegalArgumentException(text);
        }
        yield Boolean.valueOf(text);
      }
    };
  }

  /** The one partition that the footer shows every row to be in. */
  private Optional<Object> inRows(PartitionField field, Type type) {
    List<ColumnChunkMetaData> chunks = columns.chunks(field.sourceId());
    if (chunks.stream()
        .allMatch(chunk -> chunk.getStatistics().getNumNulls() == chunk.getValueCount())) {
      return Optional.empty();
    }
    // Bounds say nothing of NaN.
    if (!columns.hasTrueBounds(field.sourceId())
        || TypeNames.isFloating(type)
        || chunks.stream().anyMatch(chunk -> chunk.getStatistics().getNumNulls() != 0)) {
      throw notOnePartition(field);
    }
    Function<Object, Object> transform = bound(field.transform(), type);
    Set<Object> partitions = new HashSet<>();
    for (ColumnChunkMetaData chunk : chunks) {
      Statistics<?> range = chunk.getStatistics();
      Object min = end(range.genericGetMin(), range.getMinBytes(), type);
      Object max = end(range.genericGetMax(), range.getMaxBytes(), type);
      if (!field.transform().preservesOrder() && !min.equals(max)) {
        throw notOnePartition(field);
      }
      partitions.add(Objects.requireNonNull(transform.apply(min)));
      partitions.add(Objects.requireNonNull(transform.apply(max)));
    }
    if (partitions.size() > 1) {
      throw notOnePartition(field);
    }
    return partitions.stream().findFirst();
  }

  private static Object end(Object value, byte[] bytes, Type type) {
    if (type instanceof Types.DecimalType decimal && value instanceof Number unscaled) {
      return BigDecimal.valueOf(unscaled.longValue(), decimal.scale());
    }
    Object read = Conversions.fromByteBuffer(type, ByteBuffer.wrap(bytes));
    return read instanceof CharSequence ? read.toString() : read;
  }

  @SuppressWarnings("unchecked") // The spec has checked the transform against this type.
  private static Function<Object, Object> bound(Transform<?, ?> transform, Type type) {
    return ((Transform<Object, Object>) transform).bind(type);
  }

  private SeracException notOnePartition(PartitionField field) {
    return file.refusal(
        tr(
            "Neither its folder nor its footer shows that all its rows have one value of the partition field %s. Import the files instead.",
            field.name()));
  }
}
