package serac.core.scan.read;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.PlannedDataReader;
import org.apache.iceberg.data.orc.GenericOrcReader;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.orc.ORC;
import org.apache.iceberg.orc.ORCSchemaUtil;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import serac.core.SeracException;
import serac.core.filter.Condition;
import serac.core.scan.LiveFile;
import serac.core.scan.prune.FlatSchema;
import serac.core.storage.DataCache;
import serac.core.storage.RemoteFile;
import serac.core.table.GenericValues;
import serac.core.table.OpenTable;

/**
 * Every record of one file, by field id, through Iceberg's generic readers. Deletes are not
 * applied.
 */
final class FileRecords {
  /** Avro is read from end to end. Of the others, a small read is a footer or a small column. */
  private static final int AVRO_BLOCK = 1 << 20;

  private static final int COLUMNAR_BLOCK = 160 << 10;

  /** The ORC reader works these out only if they equal its own in every way, even the comment. */
  private static final Map<Integer, Types.NestedField> ORC_METADATA_COLUMNS =
      Stream.of(
              MetadataColumns.ROW_POSITION,
              MetadataColumns.ROW_ID,
              MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER)
          .collect(Collectors.toMap(Types.NestedField::fieldId, column -> column));

  private final OpenTable table;
  private final Optional<DataCache> cache;
  private final FlatSchema flat;
  private final Optional<NameMapping> mapping;

  /** Without a cache, every read asks the storage, as a check of the files must. */
  FileRecords(OpenTable table, Optional<DataCache> cache) {
    this.cache = cache;
    this.table = table;
    this.flat = new FlatSchema(table, List.of());
    this.mapping = NameMappings.of(table);
  }

  Optional<NameMapping> mapping() {
    return mapping;
  }

  /** The projection may hold Iceberg's metadata columns for the file, position and row lineage. */
  FileCursor<Record> of(LiveFile file, Schema projection) {
    return new FileCursor<>(
        tr("data file %s", file.location()),
        file.rows(),
        () -> open(input(file), file.format(), projection, constants(file, projection)));
  }

  /** The cursor counts positions from the start of the stripe. */
  FileCursor<Record> of(LiveFile file, OrcStripes.Stripe stripe, Schema projection) {
    return new FileCursor<>(
        tr("data file %s", file.location()),
        stripe.rows(),
        () ->
            orc(input(file), projection, constants(file, projection))
                .split(stripe.offset(), stripe.bytes())
                .build());
  }

  /** Empty unless the condition rules out some stripe of this ORC file. */
  Optional<List<OrcStripes.Stripe>> stripes(LiveFile file, Condition condition, Schema columns) {
    try {
      return OrcStripes.kept(input(file), condition, columns);
    } catch (IOException | RuntimeException e) {
      throw SeracException.unreadable(tr("data file %s", file.location()), e);
    }
  }

  private Map<Integer, @Nullable Object> constants(LiveFile file, Schema projection) {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    identityValues(file)
        .forEach(
            (id, value) -> {
              Type type = projection.findType(id);
              // Given as a constant, a NULL would turn a NULL struct around it into a struct of
              // NULLs.
              if (type != null && (value != null || projection.asStruct().field(id) != null)) {
                constants.put(id, GenericValues.of(type, value));
              }
            });
    constants.put(MetadataColumns.FILE_PATH.fieldId(), file.location());
    constants.put(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId(), file.sequenceNumber());
    file.firstRowId().ifPresent(id -> constants.put(MetadataColumns.ROW_ID.fieldId(), id));
    return constants;
  }

  FileCursor<Record> of(DeleteFile file, Schema projection) {
    return new FileCursor<>(
        tr("delete file %s", file.location()),
        file.recordCount(),
        () ->
            open(
                input(
                    file.location(),
                    file.fileSizeInBytes(),
                    remote(
                        file.location(),
                        file.format(),
                        file.fileSizeInBytes(),
                        file.dataSequenceNumber())),
                file.format(),
                projection,
                Map.of()));
  }

  private InputFile input(LiveFile file) {
    return input(file.location(), file.bytes(), remote(file));
  }

  private InputFile input(String location, long bytes, Optional<RemoteFile> remote) {
    return remote.isPresent() ? remote.get() : table.files().newInputFile(location, bytes);
  }

  /** Empty for a local file, and when there is no cache. */
  Optional<RemoteFile> remote(LiveFile file) {
    return remote(file.location(), file.format(), file.bytes(), file.sequenceNumber());
  }

  private Optional<RemoteFile> remote(
      String location, FileFormat format, long bytes, @Nullable Long sequenceNumber) {
    return cache
        .filter(unused -> table.files().localPath(location).isEmpty())
        .map(
            kept ->
                new RemoteFile(
                    table.files().newInputFile(location, bytes),
                    identity(location, bytes, sequenceNumber),
                    kept,
                    format == FileFormat.AVRO ? AVRO_BLOCK : COLUMNAR_BLOCK));
  }

  /** A location alone may be another store's, or may have been used again by a later commit. */
  private String identity(String location, long bytes, @Nullable Long sequenceNumber) {
    return "%s %s %s %s"
        .formatted(table.metadata().uuid(), table.files().resolve(location), bytes, sequenceNumber);
  }

  /** Everything but the projection that decides what the file's records are. */
  String meaning(LiveFile file) {
    Optional<Path> local = table.files().localPath(file.location());
    return Stream.of(
            identity(file.location(), file.bytes(), file.sequenceNumber()),
            local.map(path -> path.toFile().length() + " " + path.toFile().lastModified()),
            file.location(),
            file.firstRowId(),
            file.partition().specId(),
            file.partition().values().stream()
                .map(value -> value instanceof ByteBuffer bytes ? bytes.hashCode() : value)
                .toList(),
            mapping.map(NameMappingParser::toJson))
        .map(String::valueOf)
        .collect(Collectors.joining("\n"));
  }

  /** The columns that a file may leave out because its partition gives them, by field id. */
  Map<Integer, @Nullable Object> identityValues(LiveFile file) {
    Map<Integer, @Nullable Object> values = new HashMap<>();
    List<PartitionField> fields = flat.spec(file.partition().specId()).fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).transform().isIdentity()) {
        values.put(fields.get(i).sourceId(), file.partition().values().get(i));
      }
    }
    return values;
  }

  private CloseableIterable<Record> open(
      InputFile input,
      FileFormat format,
      Schema projection,
      Map<Integer, @Nullable Object> constants) {
    return switch (format) {
      case PARQUET ->
          Parquet.read(input)
              .project(projection)
              .withNameMapping(mapping.orElse(null))
              .createReaderFunc(
                  stored ->
                      GenericParquetReaders.buildReader(
                          projection, ParquetTypes.withUuids(stored, projection), constants))
              .build();
      case AVRO ->
          Avro.read(input)
              .project(projection)
              .withNameMapping(mapping.orElse(null))
              .createResolvingReader(expected -> PlannedDataReader.create(expected, constants))
              .build();
      case ORC -> orc(input, projection, constants).build();
      default ->
          throw new SeracException(
              tr("Serac cannot read %s files such as %s.", format, input.location()));
    };
  }

  /** The ORC reader refuses defaults, so it reads without them and gets them as constants. */
  private ORC.ReadBuilder orc(
      InputFile input, Schema projection, Map<Integer, @Nullable Object> constants) {
    Schema withoutDefaults =
        SchemaShapes.mapFields(
            SchemaShapes.mapFields(projection, FileRecords::withoutSpatialType),
            field ->
                ORC_METADATA_COLUMNS.getOrDefault(
                    field.fieldId(),
                    field.initialDefault() != null
                            || (constants.containsKey(field.fieldId())
                                && field.fieldId() <= table.metadata().lastColumnId())
                        ? Types.NestedField.optional(field.fieldId(), field.name(), field.type())
                        : field));
    return ORC.read(input)
        .project(withoutDefaults)
        .withNameMapping(mapping.orElse(null))
        .createReaderFunc(
            read -> {
              Map<Integer, @Nullable Object> all = new HashMap<>(constants);
              addDefaults(read, projection, all);
              return new OrcSignedZeros(GenericOrcReader.buildReader(withoutDefaults, read, all));
            });
  }

  /** The library's ORC reader knows no such type, even for a column that the file lacks. */
  private static Types.NestedField withoutSpatialType(Types.NestedField field) {
    return switch (field.type().typeId()) {
      case GEOMETRY, GEOGRAPHY ->
          Types.NestedField.from(field).ofType(Types.BinaryType.get()).build();
      default -> field;
    };
  }

  /** In what it reads, the library names a field that the file lacks {@code name_r<id>}. */
  private static void addDefaults(
      TypeDescription read, Schema projection, Map<Integer, @Nullable Object> constants) {
    List<TypeDescription> children = Objects.requireNonNullElse(read.getChildren(), List.of());
    for (int i = 0; i < children.size(); i++) {
      Types.NestedField field = projection.findField(ORCSchemaUtil.fieldId(children.get(i)));
      if (field.initialDefault() != null
          && read.getFieldNames().get(i).equals(field.name() + "_r" + field.fieldId())) {
        constants.putIfAbsent(
            field.fieldId(), GenericValues.of(field.type(), field.initialDefault()));
      } else if (field.type().isNestedType()) {
        addDefaults(children.get(i), projection, constants);
      }
    }
  }
}
