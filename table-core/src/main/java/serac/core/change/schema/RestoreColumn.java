package serac.core.change.schema;

import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.change.Draft;
import serac.core.change.Review;
import serac.core.change.TableEdit;
import serac.core.sql.ColumnPath;
import serac.core.sql.Dialect;
import serac.core.sql.Names;
import serac.core.table.OpenTable;
import serac.core.table.files.FieldPresence;
import serac.core.table.history.Ancestry;
import serac.core.table.schema.DroppedField;
import serac.core.text.Units;

/** Puts a dropped field back under its old id, so that its old values return. */
public record RestoreColumn(ColumnPath column, Optional<String> newName) implements TableEdit {
  @Override
  public void applyTo(Draft draft) {
    TableMetadata metadata = draft.metadata();
    DroppedField dropped = find(metadata);
    if (dropped.field().isRequired() && dropped.field().initialDefault() == null) {
      requireNothingWrittenWithout(metadata, dropped.field().fieldId());
    }
    Types.StructType holder =
        dropped.parentId().isEmpty()
            ? metadata.schema().asStruct()
            : metadata.schema().findType(dropped.parentId().getAsInt()).asStructType();
    String name = newName.orElse(dropped.field().name());
    Fields.requireFree(holder, name, -1);
    List<Types.NestedField> fields = new ArrayList<>(holder.fields());
    int place =
        dropped.earlierSiblings(metadata).stream()
                .map(holder::field)
                .filter(Objects::nonNull)
                .reduce((first, second) -> second)
                .map(fields::indexOf)
                .orElse(-1)
            + 1;
    fields.add(place, Types.NestedField.from(dropped.field()).withName(name).build());
    dropped
        .parentId()
        .ifPresentOrElse(
            parent -> Fields.retype(draft, parent, Types.StructType.of(fields)),
            () -> Fields.setColumns(draft, fields));
  }

  private DroppedField find(TableMetadata metadata) {
    Optional<ColumnPath> parent =
        column.parent().map(path -> Fields.follow(path, metadata, metadata));
    List<DroppedField> there =
        DroppedField.underEveryName(metadata).stream()
            .filter(each -> each.path().parent().equals(parent))
            .toList();
    return Names.match(column.name(), there, each -> each.path().name())
        .orElseThrow(
            () ->
                new SeracException(
                    tr("No earlier schema has a dropped column %s.", column.toSql())));
  }

  private void requireNothingWrittenWithout(TableMetadata metadata, int fieldId) {
    metadata
        .refs()
        .forEach(
            (name, ref) -> {
              if (ref.isBranch()
                  && Ancestry.of(metadata, ref.snapshotId()).stream()
                      .limit(1)
                      .anyMatch(id -> lacks(metadata, metadata.snapshot(id), fieldId))) {
                throw new SeracException(
                    tr(
                        "Cannot restore %s: it was required, and %s has been written to without it since. Add a new optional column instead.",
                        column.toSql(), name));
              }
            });
  }

  private static boolean lacks(TableMetadata metadata, Snapshot snapshot, int fieldId) {
    Schema schema =
        snapshot.schemaId() == null ? null : metadata.schemasById().get(snapshot.schemaId());
    return schema == null || schema.findField(fieldId) == null;
  }

  @Override
  public String toSql(Dialect dialect) {
    return "RESTORE COLUMN "
        + dialect.path(column)
        + newName.map(name -> " AS " + dialect.name(name)).orElse("");
  }

  @Override
  public boolean isInSpark() {
    return false;
  }

  @Override
  public Optional<List<TableEdit>> inverse(TableMetadata before, TableMetadata after) {
    return TableEdit.undoneBy(
        new DropColumn(ColumnPath.of(after.schema(), find(before).field().fieldId())));
  }

  @Override
  public void explain(
      OpenTable table, TableMetadata before, Review.Builder review, Progress progress) {
    FieldPresence presence =
        FieldPresence.of(table.current(), Fields.ids(find(before).field()), progress);
    String files = Units.count(presence.files(), "live data file");
    review.consequence(
        (presence.holding() == 1
                ? tr("1 of %s still holds values of %s.", files, column.toSql())
                : tr(
                    "%s of %s still hold values of %s.",
                    Units.count(presence.holding()), files, column.toSql()))
            + tr(" Rows written or rewritten since it was dropped read it as NULL."));
    if (presence.unknown() > 0) {
      review.consequence(
          tr(
              "For %s more, the manifests do not say whether they do.",
              Units.count(presence.unknown())));
    }
  }
}
