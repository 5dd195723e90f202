package serac.app.grid;

import static serac.core.text.Messages.tr;

import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;
import serac.app.desk.Desk;
import serac.app.ui.Buttons;
import serac.app.ui.Words;
import serac.core.Progress;
import serac.core.importing.FileKind;

/** Writes a query's whole result to a file that the user picks. */
public final class ExportMenu {
  /** Runs in the background, and returns the number of rows. */
  public interface Writer {
    long write(Path target, FileKind kind, Progress progress);
  }

  private ExportMenu() {}

  /** {@code writer} is asked at the click, so that it can hold what is on the screen then. */
  public static MenuButton of(Desk desk, String fileStem, Supplier<Writer> writer) {
    return Buttons.menu(
        tr("Export"),
        Feather.DOWNLOAD,
        Stream.of(FileKind.values())
            .map(
                kind ->
                    Buttons.item(
                        kind.label() + "…", () -> export(desk, fileStem, kind, writer.get())))
            .toList());
  }

  private static void export(Desk desk, String fileStem, FileKind kind, Writer writer) {
    desk.files()
        .newFile(tr("Export"), fileStem + "." + kind.extensions().get(0))
        .ifPresent(
            target ->
                desk.run(
                    tr("Exporting %s", target.getFileName()),
                    progress -> writer.write(target, kind, progress),
                    count ->
                        desk.navigator()
                            .announce(tr("Exported %s to %s", Words.rows(count), target))));
  }
}
