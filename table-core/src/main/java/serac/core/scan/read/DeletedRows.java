package serac.core.scan.read;

import static serac.core.text.Messages.tr;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.Accessor;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import serac.core.Parallel;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.scan.LiveFile;
import serac.core.scan.manifest.DeleteIndex;
import serac.core.table.OpenTable;
import serac.core.table.TableState;

/**
 * Brings position deletes, deletion vectors and equality deletes down to positions in a data file.
 */
final class DeletedRows {
  /** How many deleted keys stay in memory between files. */
  private static final int MAX_CACHED_KEYS = 2_000_000;

  private final OpenTable table;
  private final FileRecords records;
  private final DeleteIndex index;
  private final PositionCache known;

  /** For each key of a group, the sequence number of its newest delete. */
  private final Cache<DeleteIndex.EqualityGroup, Map<List<@Nullable Object>, Long>> keys =
      Caffeine.newBuilder()
          .weakKeys()
          .maximumWeight(MAX_CACHED_KEYS)
          .<DeleteIndex.EqualityGroup, Map<List<@Nullable Object>, Long>>weigher(
              (group, loaded) -> Math.min(loaded.size(), MAX_CACHED_KEYS / 2))
          .build();

  DeletedRows(TableState state, FileRecords records, PositionCache known, Progress progress) {
    this.known = known;
    this.table = state.table();
    this.records = records;
    this.index = new DeleteIndex(state, known.manifests(), progress);
  }

  DeleteIndex index() {
    return index;
  }

  RoaringBitmap of(LiveFile file) {
    RoaringBitmap deleted = byPosition(file);
    index.equalityDeletes(file).forEach(group -> addEqualityDeletes(file, group, deleted));
    return deleted;
  }

  RoaringBitmap byPosition(LiveFile file) {
    RoaringBitmap deleted = new RoaringBitmap();
    for (DeleteFile delete : index.positionDeletes(file)) {
      Map<String, RoaringBitmap> byFile = known.get(table, delete, () -> byIdentity(delete));
      deleted.or(byFile.getOrDefault(table.files().identity(file.location()), new RoaringBitmap()));
    }
    return deleted;
  }

  /** What a deletion vector or position delete file holds, by data file as it spells them. */
  Map<String, RoaringBitmap> positionsIn(DeleteFile delete) {
    if (ContentFileUtil.isDV(delete)) {
      return Map.of(
          delete.referencedDataFile(),
          table.files().localPath(delete.location()).isPresent()
              ? vector(delete)
              : Parallel.waiting(() -> vector(delete)));
    }
    Map<String, RoaringBitmap> bySpelling = new HashMap<>();
    try (FileCursor<Record> rows = records.of(delete, DeleteSchemaUtil.pathPosSchema())) {
      rows.forEach(
          row ->
              bySpelling
                  .computeIfAbsent(row.get(0).toString(), path -> new RoaringBitmap())
                  .add(Math.toIntExact((Long) row.get(1))));
    }
    return bySpelling;
  }

  private RoaringBitmap vector(DeleteFile vector) {
    RoaringBitmap positions = new RoaringBitmap();
    try {
      new BaseDeleteLoader(table.files()::newInputFile)
          .loadPositionDeletes(List.of(vector), vector.referencedDataFile())
          .forEach(position -> positions.add(Math.toIntExact(position)));
    } catch (RuntimeException e) {
      throw SeracException.unreadable(tr("deletion vector in %s", vector.location()), e);
    }
    return positions;
  }

  private Map<String, RoaringBitmap> byIdentity(DeleteFile delete) {
    Map<String, RoaringBitmap> byFile = new HashMap<>();
    positionsIn(delete)
        .forEach(
            (path, positions) ->
                byFile.merge(
                    table.files().identity(path),
                    positions,
                    (one, other) -> RoaringBitmap.or(one, other)));
    return byFile;
  }

  private void addEqualityDeletes(
      LiveFile file, DeleteIndex.EqualityGroup group, RoaringBitmap deleted) {
    Schema schema = keySchema(group.fieldIds());
    Function<Record, List<@Nullable Object>> keyOf = keyOf(schema, group.fieldIds());
    Map<List<@Nullable Object>, Long> newest =
        keys.get(
            group,
            unused -> {
              Map<List<@Nullable Object>, Long> loaded = new HashMap<>();
              for (DeleteFile delete : group.files()) {
                try (FileCursor<Record> rows = records.of(delete, schema)) {
                  rows.forEach(
                      row ->
                          loaded.merge(keyOf.apply(row), delete.dataSequenceNumber(), Math::max));
                }
              }
              return loaded;
            });
    try (FileCursor<Record> rows = records.of(file, schema)) {
      rows.forEach(
          row -> {
            if (newest.getOrDefault(keyOf.apply(row), Long.MIN_VALUE) > file.sequenceNumber()) {
              deleted.add(rows.position());
            }
          });
    }
  }

  /** A key's columns still count after they are dropped from the table. */
  private Schema keySchema(List<Integer> fieldIds) {
    Schema schema =
        table.metadata().schemas().stream()
            .filter(each -> fieldIds.stream().allMatch(id -> each.findField(id) != null))
            .max(Comparator.comparingInt(Schema::schemaId))
            .orElseThrow(
                () ->
                    new SeracException(
                        tr(
                            "Cannot apply the equality deletes of %s: no schema that it still has holds their fields %s.",
                            table.identifier(), fieldIds)));
    return TypeUtil.select(schema, Set.copyOf(fieldIds));
  }

  private static Function<Record, List<@Nullable Object>> keyOf(
      Schema schema, List<Integer> fieldIds) {
    List<Accessor<StructLike>> accessors = fieldIds.stream().map(schema::accessorForField).toList();
    InternalRecordWrapper internal = new InternalRecordWrapper(schema.asStruct());
    return row -> accessors.stream().map(accessor -> accessor.get(internal.wrap(row))).toList();
  }
}
