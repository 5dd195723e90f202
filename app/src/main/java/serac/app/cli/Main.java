package serac.app.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import serac.core.settings.Home;
import serac.core.workbench.Workbench;

/** Starts the command line, or the window when no command is given. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // DuckDB's driver passes nested timestamps through the JVM's zone, whose clock changes would
    // shift them.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    // Numbers are formatted into SQL, which takes only ASCII digits.
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    Terminal terminal =
        new Terminal(System.in, new FileOutputStream(FileDescriptor.out), System.err);
    System.exit(SeracCommand.run(new Workbench(Home.fromEnvironment()), terminal, arguments));
  }
}
