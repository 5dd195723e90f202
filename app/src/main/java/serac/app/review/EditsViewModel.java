package serac.app.review;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.apache.iceberg.TableMetadata;
import serac.core.SeracException;
import serac.core.change.AlterTable;
import serac.core.change.Change;
import serac.core.change.Draft;
import serac.core.change.TableEdit;
import serac.core.table.OpenTable;

/** Edits that pile up in a dialog, each checked at once on a draft in memory. */
public final class EditsViewModel {
  private final OpenTable table;
  private final ObservableList<TableEdit> edits = FXCollections.observableArrayList();
  private final ReadOnlyObjectWrapper<TableMetadata> metadata;
  private final ReadOnlyStringWrapper refusal = new ReadOnlyStringWrapper("");

  public EditsViewModel(OpenTable table) {
    this.table = table;
    this.metadata = new ReadOnlyObjectWrapper<>(table.metadata());
  }

  /** The table's metadata after those edits. */
  public static TableMetadata preview(OpenTable table, List<? extends TableEdit> edits) {
    Draft draft = Draft.preview(table);
    edits.forEach(edit -> AlterTable.apply(edit, draft));
    return draft.metadata();
  }

  public ObservableList<TableEdit> edits() {
    return edits;
  }

  /** The table as the edits so far would leave it. */
  public ReadOnlyObjectProperty<TableMetadata> metadata() {
    return metadata.getReadOnlyProperty();
  }

  /** Why the last edit was not taken; empty when it was. */
  public ReadOnlyStringProperty refusal() {
    return refusal.getReadOnlyProperty();
  }

  /** Adds the edit if it is legal, and says whether it was. */
  public boolean add(Supplier<TableEdit> edit) {
    try {
      replace(Stream.concat(edits.stream(), Stream.of(edit.get())).toList());
      return true;
    } catch (SeracException e) {
      refusal.set(e.getMessage());
      return false;
    }
  }

  public void undo() {
    replace(List.copyOf(edits.subList(0, Math.max(0, edits.size() - 1))));
  }

  public Change change() {
    return change(table, edits);
  }

  /** The edits as one commit, or an error when there are none. */
  public static Change change(OpenTable table, List<? extends TableEdit> edits) {
    if (edits.isEmpty()) {
      throw new SeracException(tr("Nothing has been changed yet."));
    }
    return AlterTable.of(table, edits);
  }

  private void replace(List<TableEdit> next) {
    TableMetadata after = preview(table, next);
    refusal.set("");
    edits.setAll(next);
    metadata.set(after);
  }
}
