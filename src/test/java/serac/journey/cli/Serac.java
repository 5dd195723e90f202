package serac.journey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import serac.app.cli.SeracCommand;
import serac.app.cli.Terminal;
import serac.core.settings.Home;
import serac.core.workbench.Workbench;

/** The command line, run in this process as a user would run it. */
public final class Serac {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** What a command printed, and its exit status. */
  public record Result(int status, String out, String err) {
    /** The last line of a successful command's JSON. */
    public JsonNode json() {
      assertThat(status).as(err).isZero();
      try {
        return JSON.readTree(out.lines().reduce((first, second) -> second).orElseThrow());
      } catch (JsonProcessingException e) {
        throw new AssertionError("Not JSON: " + out, e);
      }
    }

    /** The message of a command that failed cleanly. */
    public String failure() {
      assertThat(status).as(out + err).isEqualTo(1);
      assertThat(err).doesNotContain("\tat ").doesNotContain("Exception");
      return err;
    }
  }

  private final Workbench workbench;

  public Serac(Path home) {
    workbench = new Workbench(Home.under(home));
  }

  public Result run(Object... arguments) {
    return runWithInput("", arguments);
  }

  public Result runWithInput(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err);
    int status =
        SeracCommand.run(
            workbench, terminal, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Result(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** Runs a command that must succeed, with {@code --json}. */
  public JsonNode json(Object... arguments) {
    return run(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray()).json();
  }
}
