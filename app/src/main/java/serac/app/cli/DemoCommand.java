package serac.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import serac.core.Progress;
import serac.core.demo.DemoLake;

@Command(name = "demo", description = "Write the demo lake to DIR/catalog.db.")
final class DemoCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", description = "The folder to write to.")
  private Path folder = Path.of("");

  @Override
  int run(Output output) throws IOException {
    Path catalog = folder.resolve("catalog.db").toAbsolutePath().normalize();
    DemoLake.write(serac().workbench(), catalog, Progress.none());
    output.report(new Report().with("catalog", catalog.toString()));
    return 0;
  }
}
