package serac.core.table.schema;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import serac.core.table.ColumnPath;
import serac.core.table.TypeNames;
import serac.core.table.schema.SchemaDifference.Kind;
import serac.core.text.Sql;

/** Walks two schemas side by side. */
final class SchemaComparison {
  private final Schema before;
  private final Schema after;
  private final List<SchemaDifference> found = new ArrayList<>();

  SchemaComparison(Schema before, Schema after) {
    this.before = before;
    this.after = after;
  }

  List<SchemaDifference> differences() {
    compareChildren(before.asStruct(), after.asStruct());
    return List.copyOf(found);
  }

  private void compareChildren(Type.NestedType old, Type.NestedType now) {
    for (Types.NestedField field : old.fields()) {
      if (now.field(field.fieldId()) == null) {
        found.add(
            new SchemaDifference(Kind.DROPPED, field.fieldId(), "Drop " + label(before, field)));
      }
    }
    Set<Integer> moved = moved(old, now);
    String position = "first";
    for (Types.NestedField field : now.fields()) {
      Types.NestedField was = old.field(field.fieldId());
      if (was == null) {
        add(
            Kind.ADDED,
            field,
            "Add %s, " + (field.isRequired() ? "a required " : "an optional ") + "%s",
            TypeNames.of(field.type()));
      } else {
        compare(was, field);
      }
      if (moved.contains(field.fieldId())) {
        add(Kind.MOVED, field, "Move %s %s", position);
      }
      position = "after " + Sql.name(field.name());
    }
  }

  /** The fewest fields whose moving gives the new order. */
  private static Set<Integer> moved(Type.NestedType old, Type.NestedType now) {
    return DiffUtils.diff(shared(old, now), shared(now, old), new MyersDiffWithLinearSpace<>())
        .getDeltas()
        .stream()
        .flatMap(delta -> delta.getTarget().getLines().stream())
        .collect(Collectors.toSet());
  }

  private static List<Integer> shared(Type.NestedType type, Type.NestedType other) {
    return type.fields().stream()
        .map(Types.NestedField::fieldId)
        .filter(id -> other.field(id) != null)
        .toList();
  }

  private void compare(Types.NestedField was, Types.NestedField field) {
    if (!was.name().equals(field.name())) {
      found.add(
          new SchemaDifference(
              Kind.RENAMED,
              field.fieldId(),
              "Rename " + label(before, was) + " to " + Sql.name(field.name())));
    }
    if (was.type().isNestedType() && was.type().typeId() == field.type().typeId()) {
      compareChildren(was.type().asNestedType(), field.type().asNestedType());
    } else if (!was.type().equals(field.type())) {
      add(
          Kind.CHANGED,
          field,
          "Widen %s from %s",
          TypeNames.of(was.type()) + " to " + TypeNames.of(field.type()));
    }
    if (was.isRequired() != field.isRequired()) {
      add(Kind.CHANGED, field, "Make %s %s", field.isRequired() ? "required" : "optional");
    }
    if (!Objects.equals(was.doc(), field.doc())) {
      add(
          Kind.CHANGED,
          field,
          "Set the comment of %s to %s",
          field.doc() == null ? "none" : Sql.string(field.doc()));
    }
    if (!Objects.equals(was.writeDefault(), field.writeDefault())) {
      add(
          Kind.CHANGED,
          field,
          "Set the default of %s to %s",
          SchemaOutline.defaultText(field).orElse("none"));
    }
    boolean identifies = after.identifierFieldIds().contains(field.fieldId());
    if (identifies != before.identifierFieldIds().contains(field.fieldId())) {
      add(
          Kind.CHANGED,
          field,
          "Make %s %s",
          identifies ? "an identifier field" : "no longer an identifier field");
    }
  }

  private void add(Kind kind, Types.NestedField field, String pattern, String detail) {
    found.add(
        new SchemaDifference(
            kind, field.fieldId(), pattern.formatted(label(after, field), detail)));
  }

  private static String label(Schema schema, Types.NestedField field) {
    return ColumnPath.of(schema, field.fieldId()).toSql() + " (field " + field.fieldId() + ")";
  }
}
