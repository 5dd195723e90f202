package serac.app.cli;

import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every subcommand starts from. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable SeracCommand serac;

  @Spec private @Nullable CommandSpec command;

  /** Ends the command with its usage, and the status 2. */
  ParameterException wrongUsage(String message) {
    return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
  }

  SeracCommand serac() {
    return Objects.requireNonNull(serac);
  }

  /** Does the work and returns the exit status. */
  abstract int run(Output output) throws IOException;

  @Override
  public final Integer call() throws IOException {
    // Scripts read what a command prints, so it is English whatever the system speaks.
    Locale.setDefault(Locale.ENGLISH);
    try (Output output = serac().output()) {
      return run(output);
    }
  }
}
