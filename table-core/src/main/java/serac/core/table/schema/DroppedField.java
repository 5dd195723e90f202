package serac.core.table.schema;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import serac.core.sql.ColumnPath;

/**
 * A field that an earlier schema had, inside a struct that the current one still has.
 *
 * @param path where it would be in the current schema
 * @param parentId the field that holds it; empty for a top-level column
 */
public record DroppedField(ColumnPath path, Types.NestedField field, OptionalInt parentId) {

  /** Each as the newest schema had it. Of several that had one name, only the last is listed. */
  public static List<DroppedField> of(TableMetadata metadata) {
    Map<ColumnPath, DroppedField> found = new LinkedHashMap<>();
    Set<Integer> seen = new HashSet<>();
    newestFirst(metadata)
        .filter(dropped -> seen.add(dropped.field().fieldId()))
        .forEach(dropped -> found.putIfAbsent(dropped.path(), dropped));
    return List.copyOf(found.values());
  }

  /**
   * Those of {@link #of}, and the same fields under the other names that they have had. The newest
   * schema may not hold a field's last name, since a schema that comes back keeps its old id.
   */
  public static List<DroppedField> underEveryName(TableMetadata metadata) {
    Map<ColumnPath, DroppedField> found = new LinkedHashMap<>();
    of(metadata).forEach(dropped -> found.put(dropped.path(), dropped));
    Map<Integer, Types.NestedField> newest = new HashMap<>();
    for (DroppedField old : newestFirst(metadata).toList()) {
      Types.NestedField field = newest.computeIfAbsent(old.field().fieldId(), id -> old.field());
      found.putIfAbsent(
          old.path(),
          new DroppedField(
              old.path(),
              Types.NestedField.from(field).withName(old.field().name()).build(),
              old.parentId()));
    }
    return List.copyOf(found.values());
  }

  private static Stream<DroppedField> newestFirst(TableMetadata metadata) {
    return metadata.schemas().stream()
        .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
        .flatMap(
            old ->
                inside(
                    old.asStruct(), metadata.schema().asStruct(), List.of(), OptionalInt.empty()));
  }

  /**
   * The ids of the fields that stood before it. Iceberg gives a schema that comes back its old id,
   * so this asks the schema whose order is most like the present one, and only then the highest id.
   */
  public List<Integer> earlierSiblings(TableMetadata metadata) {
    List<Integer> now = siblings(metadata.schema());
    List<Integer> then =
        metadata.schemas().stream()
            .filter(old -> old.findField(field.fieldId()) != null)
            .max(
                Comparator.comparingLong((Schema old) -> shared(old, now).size())
                    .thenComparing(old -> shared(old, now).equals(now))
                    .thenComparingInt(Schema::schemaId))
            .map(this::siblings)
            .orElseThrow();
    return then.subList(0, then.indexOf(field.fieldId()));
  }

  private List<Integer> shared(Schema old, List<Integer> now) {
    return siblings(old).stream().filter(now::contains).toList();
  }

  private List<Integer> siblings(Schema schema) {
    Type holder = parentId.isEmpty() ? schema.asStruct() : schema.findType(parentId.getAsInt());
    return holder.asNestedType().fields().stream().map(Types.NestedField::fieldId).toList();
  }

  private static Stream<DroppedField> inside(
      Type.NestedType old, Type.NestedType now, List<String> names, OptionalInt parentId) {
    return old.fields().stream()
        .flatMap(
            field -> {
              Types.NestedField live = now.field(field.fieldId());
              List<String> path =
                  Stream.concat(
                          names.stream(), Stream.of(live == null ? field.name() : live.name()))
                      .toList();
              if (live == null) {
                return Stream.of(new DroppedField(new ColumnPath(path), field, parentId));
              }
              return field.type().isNestedType() && field.type().typeId() == live.type().typeId()
                  ? inside(
                      field.type().asNestedType(),
                      live.type().asNestedType(),
                      path,
                      OptionalInt.of(field.fieldId()))
                  : Stream.empty();
            });
  }
}
