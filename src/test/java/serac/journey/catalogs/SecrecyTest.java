package serac.journey.catalogs;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.catalog.Places;
import serac.core.change.PendingChange;
import serac.core.settings.ConnectionSpec;
import serac.core.settings.Home;
import serac.core.settings.QueryHistory;
import serac.core.settings.Secrets;
import serac.core.settings.Settings;
import serac.core.statement.Statements;
import serac.core.workbench.Workbench;
import serac.journey.cli.Serac;
import serac.journey.window.MemoryKeyring;

class SecrecyTest {
  private static final String SECRET = RestServer.CREDENTIAL.split(":")[1];
  @TempDir Path folder;
  private final MemoryKeyring keyring = new MemoryKeyring();
  private final List<String> asked = new ArrayList<>();

  private Secrets secrets(Map<String, String> environment) {
    return new Secrets(
        keyring,
        environment,
        (connection, key, why) -> {
          asked.add(why);
          return Optional.of(RestServer.CREDENTIAL);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noSecretReachesSettingsLogsErrorsOrHistory(boolean withKeyring) throws Exception {
    if (!withKeyring) {
      keyring.remove();
    }
    Path home = folder.resolve("home");
    Workbench workbench = new Workbench(Home.under(home));
    Secrets secrets = secrets(Map.of());
    Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    Level usual = root.getLevel();
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    root.addAppender(log);
    root.setLevel(Level.INFO);
    List<String> seen = new ArrayList<>();
    try (RestServer server = new RestServer(folder)) {
      ConnectionSpec stored = secrets.storeIfPossible(server.spec().named("lake"));
      workbench
          .settings()
          .update(
              settings ->
                  settings.withConnection(stored).withConnection(server.spec().named("careless")));
      try (Connection connection = Connection.open(workbench.resolve("lake", Map.of()), secrets);
          PendingChange change =
              workbench.review(
                  Statements.parseChange("CREATE NAMESPACE db"), connection, Progress.none())) {
        connection.setUnlocked(true);
        change.commit(Progress.none());
      }
      seen.add(server.spec().toString());
      // This server repeats what it was sent in its refusals.
      server.expireTokens();
      Serac serac = new Serac(home);
      seen.add(
          serac.run("tables", server.url(), "-P", "token=" + RestServer.TOKEN, "--debug").err());
      seen.add(
          serac
              .run("tables", server.url(), "-P", "credential=stranger:" + SECRET, "--debug")
              .err());
      seen.add(
          serac
              .run(
                  "tables",
                  "jdbc:postgresql://127.0.0.1:%d/lake?password=%s"
                      .formatted(ServerProcess.freePort(), SECRET),
                  "-P",
                  "warehouse=" + folder,
                  "--debug")
              .err());
    } finally {
      root.setLevel(usual);
      root.detachAppender(log);
    }
    QueryHistory history = new QueryHistory(workbench.home());
    history.add("SELECT 1");
    history.add("SELECT '%s'".formatted(RestServer.TOKEN));
    history.add("CALL system.copy_table('db.t', 'http://ann:never-sent@127.0.0.1')");
    assertThat(history.entries()).extracting(QueryHistory.Entry::sql).containsExactly("SELECT 1");
    assertThat(seen.get(1)).contains("unknown or expired: Bearer ***");
    assertThat(log.list).isNotEmpty();
    log.list.forEach(
        event ->
            seen.add(
                event.getFormattedMessage()
                    + ThrowableProxyUtil.asString(event.getThrowableProxy())));
    assertThat(home.resolve("commits.json")).exists();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        seen.add(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    assertThat(String.join("\n", seen)).doesNotContain(SECRET, RestServer.TOKEN);
    assertThat(asked)
        .hasSize(withKeyring ? 0 : 1)
        .allMatch(why -> why.contains("No system keyring"));
  }

  @Test
  void aSecretMayBeNamedAsAnEnvironmentVariable() {
    ConnectionSpec spec =
        new ConnectionSpec("lake", "http://127.0.0.1", Map.of("token", "env:LAKE_TOKEN"));
    assertThat(secrets(Map.of()).storeIfPossible(spec)).isEqualTo(spec);
    assertThat(secrets(Map.of("LAKE_TOKEN", "from-the-shell")).reveal(spec))
        .containsEntry("token", "from-the-shell");
    secrets(Map.of()).reveal(spec);
    assertThat(asked).containsExactly("The environment variable LAKE_TOKEN is not set.");
  }

  @Test
  void aSavedNameMayLookLikeAnAddress() {
    Workbench workbench = new Workbench(Home.under(folder));
    ConnectionSpec spec =
        Places.specFor("http://localhost:8181", Map.of("token", "env:LAKE_TOKEN"));
    workbench.settings().update(settings -> settings.withConnection(spec));

    assertThat(workbench.resolve("localhost:8181", Map.of())).isEqualTo(spec);
  }

  @Test
  void aRemovedConnectionTakesItsKeyringEntriesAlong() {
    Secrets secrets = secrets(Map.of());
    ConnectionSpec stored =
        secrets.storeIfPossible(Places.specFor("https://ann:p%40ss-word@127.0.0.1/api", Map.of()));
    assertThat(stored.place()).isEqualTo("https://127.0.0.1/api");
    secrets.forget(stored, Settings.EMPTY.withConnection(stored.named("renamed")));
    assertThat(keyring.secrets()).containsExactly("p@ss-word");
    secrets.forget(stored, Settings.EMPTY);
    assertThat(keyring.secrets()).isEmpty();
  }
}
