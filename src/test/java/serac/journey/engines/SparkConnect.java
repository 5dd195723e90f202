package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import serac.core.spark.SparkServer;

/** A Spark Connect server on 127.0.0.1, whose catalog is a SQLite catalog of Serac's. */
final class SparkConnect implements AutoCloseable {
  static final String TOKEN = "a-token-for-tests";
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Process process;
  private final int port;

  SparkConnect(Path catalog) throws IOException, InterruptedException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Map<String, String> settings =
        new TreeMap<>(
            Map.of(
                "spark.master", "local[2]",
                "spark.driver.host", "127.0.0.1",
                "spark.driver.bindAddress", "127.0.0.1",
                "spark.ui.enabled", "false",
                "spark.connect.grpc.binding.address", "127.0.0.1",
                "spark.connect.grpc.binding.port", Integer.toString(port),
                "spark.connect.authenticate.token", TOKEN,
                "spark.connect.progress.reportInterval", "100ms",
                "spark.sql.extensions",
                    "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                "spark.sql.shuffle.partitions", "1"));
    settings.put("spark.sql.codegen.wholeStage", "false");
    // The name of a JDBC catalog is part of its tables' keys, and this is the one Serac gives.
    settings.put("spark.sql.catalog.default", "org.apache.iceberg.spark.SparkCatalog");
    EngineProcess.catalogAt(catalog)
        .forEach((key, value) -> settings.put("spark.sql.catalog.default." + key, value));
    List<String> command = new ArrayList<>(EngineProcess.javaCommand("spark-connect"));
    settings.forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.add("org.apache.spark.sql.connect.service.SparkConnectServer");
    process =
        EngineProcess.builder("spark-connect", command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    Instant end = Instant.now().plus(PATIENCE);
    while (!listens()) {
      assertThat(process.waitFor(200, TimeUnit.MILLISECONDS) || Instant.now().isAfter(end))
          .as("the server failed to start; see engine.log")
          .isFalse();
    }
  }

  private boolean listens() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }

  /** What a connection needs to run its jobs here. */
  Map<String, String> properties() {
    return Map.of(
        SparkServer.REMOTE,
        "sc://127.0.0.1:" + port,
        SparkServer.CATALOG,
        "default",
        SparkServer.TOKEN,
        TOKEN);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
