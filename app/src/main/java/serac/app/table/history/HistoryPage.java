package serac.app.table.history;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import serac.app.model.TableModel;
import serac.app.review.CommitLogSheet;
import serac.app.ui.control.Action;
import serac.app.ui.control.Buttons;
import serac.app.ui.control.Labels;
import serac.app.ui.control.Layouts;
import serac.app.ui.control.LoaderPane;
import serac.app.ui.control.Placeholders;
import serac.app.ui.theme.Tone;
import serac.core.change.ref.RefKind;
import serac.core.change.timeline.TimelineEntry;
import serac.core.table.At;
import serac.core.table.OpenTable;
import serac.core.table.TableState;
import serac.core.table.history.ComparedPoints;
import serac.core.table.history.SnapshotGraph;

/** The timeline with its graph, and the details of one entry or the comparison of two snapshots. */
public final class HistoryPage extends VBox {
  private final TableModel table;
  private final HistoryViewModel model;
  private final GraphList graph = new GraphList(this::shownBadge);
  private final ListView<TimelineEntry> list = graph.list();
  private final StackPane side = new StackPane();
  private final ComparisonPane comparison;

  public HistoryPage(TableModel table) {
    this.table = table;
    model = new HistoryViewModel(table);
    comparison = new ComparisonPane(table);
    TimelineFilterBar filters = new TimelineFilterBar(model::filter);
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    list.getSelectionModel().getSelectedItems().subscribe(this::showSide);
    ContextMenu menu = new ContextMenu();
    list.setOnContextMenuRequested(
        request -> {
          menu.getItems()
              .setAll(
                  Action.toItems(
                      selectedCommits().stream()
                          .limit(1)
                          .map(commit -> RefActions.ofSnapshot(table, commit.row()))
                          .toList()));
          menu.show(getScene().getWindow(), request.getScreenX(), request.getScreenY());
        });

    model.shown().onValue(shown -> filters.offerWriters(shown.snapshots().writers()));
    model.shown().onValue(this::show);
    Node timeline = new LoaderPane<>(model.shown(), shown -> graph).preparing(graph);
    HBox toolbar = Layouts.toolbar();
    getChildren()
        .addAll(
            toolbar,
            Layouts.split(0.66, new VBox(filters, timeline, new TimelineStatus(model)), side));
    table.follow(
        this,
        state -> {
          model.reload();
          if (toolbar.getChildren().isEmpty()) {
            toolbar.getChildren().setAll(buttons());
          }
        });
    focusedProperty().subscribe(() -> Platform.runLater(this::passFocusOn));
    model.shown().job().subscribe(() -> Platform.runLater(this::passFocusOn));
  }

  /** The page has the focus when it is chosen, which may be before the graph has loaded. */
  private void passFocusOn() {
    if (getScene() != null && equals(getScene().getFocusOwner())) {
      list.requestFocus();
    }
  }

  private List<Node> buttons() {
    return List.of(
        table
            .branching(
                new Action(
                    tr("New branch…"),
                    Feather.GIT_BRANCH,
                    () -> RefDialogs.create(table, RefKind.BRANCH, selectedId())))
            .toButton(),
        table
            .branching(
                new Action(
                    tr("New tag…"),
                    Feather.TAG,
                    () -> RefDialogs.create(table, RefKind.TAG, selectedId())))
            .toButton(),
        Buttons.of(tr("Branches and tags…"), Feather.LIST, () -> RefList.show(table)),
        table
            .changing(
                new Action(
                    tr("Merge…"),
                    Feather.GIT_MERGE,
                    () -> HistoryDialogs.merge(table, selectedBranch())))
            .toButton(),
        Layouts.spacer(),
        GraphExport.menu(table, graph),
        Buttons.of(tr("Commit log…"), Feather.ROTATE_CCW, () -> CommitLogSheet.show(table)));
  }

  /** What was selected stays so; otherwise the snapshot that the other pages show is. */
  private void show(HistoryViewModel.Shown shown) {
    List<Object> wanted = selected().stream().map(HistoryPage::identity).toList();
    list.getSelectionModel().clearSelection();
    graph.show(shown);
    wanted.forEach(this::select);
    if (selected().isEmpty()) {
      table.state().snapshot().ifPresent(snapshot -> select(snapshot.snapshotId()));
    }
    if (selected().isEmpty() && !shown.table().metadata().snapshots().isEmpty()) {
      list.getSelectionModel().selectFirst();
    }
    showSide();
  }

  private static Object identity(TimelineEntry entry) {
    return entry instanceof TimelineEntry.Commit commit
        ? commit.id()
        : ((TimelineEntry.Edit) entry).event().location();
  }

  private void select(Object identity) {
    IntStream.range(0, list.getItems().size())
        .filter(i -> identity(list.getItems().get(i)).equals(identity))
        .findFirst()
        .ifPresent(list.getSelectionModel()::select);
  }

  private Optional<Node> shownBadge(SnapshotGraph.Row row) {
    TableState state = table.state();
    return state
        .snapshot()
        .filter(
            snapshot ->
                snapshot.snapshotId() == row.snapshot().snapshotId() && !state.at().equals(At.MAIN))
        .map(snapshot -> Labels.badge(tr("shown"), Feather.EYE, Tone.WARNING));
  }

  private void showSide() {
    comparison.clear();
    model.shown().value().get().ifPresent(shown -> showSide(shown.table()));
  }

  private void showSide(OpenTable open) {
    List<TimelineEntry.Commit> commits = selectedCommits();
    if (commits.size() > 1) {
      compare(open, commits.get(commits.size() - 1).id(), commits.get(0).id());
    } else if (commits.size() == 1) {
      TimelineEntry.Commit commit = commits.get(0);
      side.getChildren()
          .setAll(new SnapshotDetails(table, commit.row(), () -> compareWithParent(open, commit)));
    } else if (!selected().isEmpty()) {
      side.getChildren().setAll(new EditDetails(((TimelineEntry.Edit) selected().get(0)).event()));
    } else if (open.metadata().snapshots().isEmpty()) {
      side.getChildren()
          .setAll(
              Placeholders.empty(
                  Feather.GIT_COMMIT,
                  tr("No snapshots yet"),
                  tr("The first is made when rows are written.")));
    } else {
      side.getChildren().clear();
    }
  }

  /** The filter may hide the parent, so selecting it is not enough. */
  private void compareWithParent(OpenTable open, TimelineEntry.Commit commit) {
    long parent = commit.row().snapshot().parentId();
    select(parent);
    compare(open, parent, commit.id());
  }

  private void compare(OpenTable open, long from, long to) {
    ComparedPoints points =
        ComparedPoints.of(open.at(new At.SnapshotId(from)), open.at(new At.SnapshotId(to)));
    // Beside a branch that has diverged, main is what to compare with, even when it is newer.
    boolean toMain = points.to().snapshot().equals(open.current().snapshot());
    comparison.show(toMain && points.fork().isPresent() ? points.swapped() : points);
    side.getChildren().setAll(comparison);
  }

  private List<TimelineEntry> selected() {
    return list.getSelectionModel().getSelectedItems().stream().filter(Objects::nonNull).toList();
  }

  /** Newest first. */
  private List<TimelineEntry.Commit> selectedCommits() {
    return selected().stream()
        .filter(TimelineEntry.Commit.class::isInstance)
        .map(TimelineEntry.Commit.class::cast)
        .toList();
  }

  private Optional<At> selectedBranch() {
    return selectedCommits().stream()
        .flatMap(commit -> commit.row().refs().stream())
        .<At>map(At.Ref::new)
        .filter(ref -> !ref.equals(At.MAIN))
        .findFirst();
  }

  private Optional<Long> selectedId() {
    return selectedCommits().stream().findFirst().map(TimelineEntry.Commit::id);
  }
}
