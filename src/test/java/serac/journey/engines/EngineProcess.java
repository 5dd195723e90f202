package serac.journey.engines;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import serac.core.text.Values;

/**
 * Another engine in a process of its own, which answers a line of JSON with a line of JSON. It
 * starts on first use, serves every test of the run, and ends when its input does.
 */
final class EngineProcess {
  static final Path DRIVERS =
      Path.of(System.getProperty("serac.checkout"), "src", "test", "engines");
  private static final Path INSTALLED =
      Optional.ofNullable(System.getenv("SERAC_ENGINES"))
          .map(Path::of)
          .orElse(Path.of(System.getProperty("user.home"), ".cache", "serac-engines"));
  private static final Duration PATIENCE = Duration.ofMinutes(4);
  private static final List<String> OPENED =
      List.of(
          "sun.nio.ch",
          "java.nio",
          "java.lang",
          "java.lang.invoke",
          "java.util",
          "java.net",
          "sun.util.calendar");

  private final String name;
  private final Callable<List<String>> command;
  private final Path folder;
  private Process process;

  EngineProcess(String name, Callable<List<String>> command) {
    this.name = name;
    this.command = command;
    this.folder = folder(name);
  }

  /** A driver that is one Java source file, on the class path that was installed for it. */
  static EngineProcess java(String name, String driver) {
    return new EngineProcess(
        name,
        () ->
            Stream.concat(
                    javaCommand(name).stream(),
                    Stream.of(DRIVERS.resolve(name).resolve(driver).toString()))
                .toList());
  }

  /** Java with the engine's class path, up to the main class. */
  static List<String> javaCommand(String name) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1500m",
                // Tests are too short for the optimising compiler to pay; benchmarks turn it on.
                "-XX:TieredStopAtLevel=" + Integer.getInteger("serac.engines.tier", 1),
                "-XX:+UseSerialGC",
                "-Duser.timezone=UTC",
                "-Djava.io.tmpdir=" + folder(name),
                "-cp",
                Files.readString(installed(name + ".classpath")).strip()));
    OPENED.forEach(opened -> command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
    return command;
  }

  static Path installed(String file) {
    assertThat(INSTALLED.resolve(file))
        .as("an engine that src/test/engines/install installs")
        .exists();
    return INSTALLED.resolve(file);
  }

  /** Iceberg's properties for a SQLite catalog, or a warehouse folder, that Serac made. */
  static Map<String, String> catalogAt(Path place) {
    return Files.isDirectory(place)
        ? Map.of(
            "catalog-impl",
            "org.apache.iceberg.hadoop.HadoopCatalog",
            "warehouse",
            place.toString())
        : Map.of(
            "catalog-impl",
            "org.apache.iceberg.jdbc.JdbcCatalog",
            "uri",
            "jdbc:sqlite:" + place,
            "warehouse",
            place.resolveSibling("warehouse").toString(),
            "jdbc.schema-version",
            "V1");
  }

  private static Path folder(String name) {
    return DRIVERS.resolveSibling("target").resolve("engines").resolve(name);
  }

  /** Fails with the engine's own message when it refuses. */
  synchronized List<List<Object>> ask(Map<String, String> catalog, String text) {
    JsonNode reply =
        EngineRows.parse(exchange(Values.json(Map.of("catalog", catalog, "text", text))));
    if (reply.has("error")) {
      throw new AssertionError(
          "%s refused %s%n%s".formatted(name, text, reply.get("error").asText()));
    }
    return EngineRows.of(reply.get("rows"));
  }

  private String exchange(String request) {
    try {
      if (process == null) {
        process = builder(name, command.call()).start();
      }
      Writer in = process.outputWriter(StandardCharsets.UTF_8);
      in.write(request + "\n");
      in.flush();
      FutureTask<String> reply =
          new FutureTask<>(process.inputReader(StandardCharsets.UTF_8)::readLine);
      new Thread(reply, name + "-reply").start();
      return requireNonNull(reply.get(PATIENCE.toSeconds(), TimeUnit.SECONDS), "the process ended");
    } catch (Exception e) {
      if (process != null) {
        process.destroyForcibly();
      }
      throw new AssertionError("%s gave no answer. Its log is in %s.".formatted(name, folder), e);
    }
  }

  static ProcessBuilder builder(String name, List<String> command) throws IOException {
    Path folder = folder(name);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(Files.createDirectories(folder).toFile())
            .redirectError(folder.resolve("engine.log").toFile());
    builder
        .environment()
        .putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "AWS_EC2_METADATA_DISABLED", "true"));
    return builder;
  }
}
