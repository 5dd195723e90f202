package serac.core.generator.check;

import java.time.LocalDate;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.And;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.BoundLiteralPredicate;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Or;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;

/** Valid tables that Iceberg's library mishandles, whoever wrote them. */
public final class LibraryFaults {
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  private LibraryFaults() {}

  static boolean cannotRead(Table table, Snapshot snapshot, Schema schema) {
    List<ManifestEntry> entries = ManifestEntry.live(table, snapshot);
    boolean orcWithDefaultsOrShapes =
        entries.stream().anyMatch(entry -> entry.format() == FileFormat.ORC)
            && TypeUtil.indexById(schema.asStruct()).values().stream()
                .anyMatch(
                    field ->
                        field.initialDefault() != null
                            || field.type() instanceof Types.GeometryType
                            || field.type() instanceof Types.GeographyType);
    boolean deletesByDroppedColumn =
        entries.stream()
            .flatMap(entry -> entry.equalityIds().stream())
            .anyMatch(id -> schema.findField(id) == null);
    return orcWithDefaultsOrShapes
        || deletesByDroppedColumn
        || (hasOrcFile(table, snapshot) && hasStructOfPartitionValues(table, schema))
        || entries.stream().anyMatch(entry -> hasNullPartitionInStruct(table, schema, entry));
  }

  /** The library's ORC reader leaves such a struct out of the read and then misses it. */
  private static boolean hasStructOfPartitionValues(Table table, Schema schema) {
    return table.specs().values().stream()
        .map(PartitionSpec::identitySourceIds)
        .anyMatch(
            sources ->
                TypeUtil.indexById(schema.asStruct()).values().stream()
                    .filter(field -> field.type().isStructType())
                    .anyMatch(
                        field ->
                            field.type().asStructType().fields().stream()
                                .allMatch(child -> sources.contains(child.fieldId()))));
  }

  /** The library may then read a NULL struct as a struct of NULLs. */
  private static boolean hasNullPartitionInStruct(Table table, Schema schema, ManifestEntry entry) {
    return table.specs().get(entry.specId()).fields().stream()
        .filter(field -> field.transform().isIdentity())
        .filter(
            field ->
                schema.findField(field.sourceId()) != null
                    && schema.asStruct().field(field.sourceId()) == null)
        .anyMatch(
            field -> entry.partition(field.fieldId(), schema.findType(field.sourceId())) == null);
  }

  /** ORC skips stripes by its own statistics, which leave out rows whose parent struct is NULL. */
  static boolean missesNullsInStructs(Table table, Snapshot snapshot, Expression filter) {
    return filter.toString().contains("is_null")
        && table.schema().columns().stream().anyMatch(column -> column.type().isStructType())
        && hasOrcFile(table, snapshot);
  }

  /**
   * The library truncates a filter's least {@code int} or {@code long} to a positive number, and
   * takes an emoji in a prefix for two characters.
   */
  static boolean truncatesFilterWrongly(Table table, Expression filter) {
    return filter
            .toString()
            .matches("(?s).*(-21474|-92233720368547|(?i:starts_?with).*[\\x{10000}-\\x{10FFFF}]).*")
        && table.specs().values().stream()
            .flatMap(spec -> spec.fields().stream())
            .anyMatch(field -> field.transform().toString().startsWith("truncate"));
  }

  /**
   * ORC's statistics and filters disagree on days and times before the Gregorian calendar, such as
   * 1582's.
   */
  static boolean misjudgesEarlyTimes(Table table, Snapshot snapshot, Expression filter) {
    return namesEarlyTime(Binder.bind(table.schema().asStruct(), filter, true))
        && hasOrcFile(table, snapshot);
  }

  private static boolean namesEarlyTime(Expression filter) {
    if (filter instanceof And and) {
      return namesEarlyTime(and.left()) || namesEarlyTime(and.right());
    } else if (filter instanceof Or or) {
      return namesEarlyTime(or.left()) || namesEarlyTime(or.right());
    }
    return filter instanceof BoundLiteralPredicate<?> test
        && test.literal().value() instanceof Number value
        && switch (test.ref().type().typeId()) {
          case DATE -> value.longValue() < FIRST_GREGORIAN_DAY;
          case TIMESTAMP -> DateTimeUtil.microsToDays(value.longValue()) < FIRST_GREGORIAN_DAY;
          default -> false;
        };
  }

  static boolean losesSignOfZero(Table table, Snapshot snapshot) {
    return hasOrcFile(table, snapshot);
  }

  private static boolean hasOrcFile(Table table, Snapshot snapshot) {
    return ManifestEntry.live(table, snapshot).stream()
        .anyMatch(entry -> entry.format() == FileFormat.ORC);
  }

  /**
   * The library writes NULL for a partition field whose source was dropped, and a {@code fixed} one
   * in a way that Avro cannot read.
   */
  public static boolean writesFalseManifests(Table table) {
    return table.specs().values().stream()
        .flatMap(spec -> spec.fields().stream())
        .anyMatch(
            field -> {
              Type source = table.schema().findType(field.sourceId());
              return source == null
                  || (source.typeId() == Type.TypeID.FIXED && field.transform().isIdentity());
            });
  }
}
