package serac.core.table.schema;

import java.util.List;
import org.apache.iceberg.Schema;

/**
 * One way in which a field differs between two schemas. Fields are matched by id, so a rename is a
 * rename.
 *
 * @param description in plain words, with the field's id
 */
public record SchemaDifference(Kind kind, int fieldId, String description) {
  public enum Kind {
    ADDED,
    DROPPED,
    RENAMED,
    CHANGED,
    MOVED
  }

  /** A field inside one that was added or dropped is not listed again. */
  public static List<SchemaDifference> between(Schema before, Schema after) {
    return between(before, after, 0);
  }

  /** An added field whose id the table had already given out is described as restored. */
  public static List<SchemaDifference> between(Schema before, Schema after, int lastColumnId) {
    return new SchemaComparison(before, after, lastColumnId).differences();
  }
}
