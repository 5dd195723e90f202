package serac.app.connection;

import static serac.app.ui.Messages.tr;

import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import serac.app.desk.ConnectionModel;
import serac.app.desk.Connections;
import serac.app.desk.Desk;
import serac.app.ui.Buttons;
import serac.app.ui.Form;
import serac.app.ui.Inputs;
import serac.app.ui.Labels;
import serac.app.ui.Layouts;
import serac.app.ui.Sheet;
import serac.app.ui.Tone;
import serac.core.Failures;
import serac.core.catalog.Connection;

/** Saves a connection, or forgets one. */
public final class ConnectionDialog {
  private ConnectionDialog() {}

  public static void add(Connections connections, Consumer<ConnectionModel> onAdded) {
    Desk desk = connections.desk();
    Form form = new Form();
    TextField place = form.text(tr("Place"), "");
    form.note(tr("A table or warehouse folder, a metadata file, a SQLite catalog or a URL."));
    TextField name = form.text(tr("Name"), "");
    Label problem = Labels.callout("", Tone.DANGER);
    Sheet sheet = new Sheet(tr("Add a connection"), Sheet.Size.SMALL, Layouts.page(form, problem));
    Runnable add =
        () -> {
          String typed = place.getText().strip();
          desk.background()
              .run(
                  tr("Connecting"),
                  progress -> {
                    try (Connection connection =
                        Connection.open(desk.workbench().resolve(typed, Map.of()))) {
                      return connection.spec();
                    }
                  },
                  spec -> {
                    sheet.close();
                    onAdded.accept(
                        connections.add(Inputs.optional(name).map(spec::named).orElse(spec)));
                  },
                  failure -> problem.setText(Failures.explain(failure)));
        };
    desk.sheets().show(sheet.confirmedBy(Buttons.primary(tr("Add"), add)));
  }

  public static void remove(Connections connections, ConnectionModel connection) {
    connections
        .desk()
        .sheets()
        .confirm(
            tr("Remove connection"),
            tr(
                "Serac will forget %s. Its tables and files are not touched.",
                connection.spec().name()),
            tr("Remove"),
            () -> connections.remove(connection));
  }
}
