package serac.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionedFileTest {
  @TempDir Path folder;

  @Test
  void readsFormatOne() throws IOException {
    write(
        """
        {"version": 1, "connections": [{"name": "lake", "place": "/data/catalog.db", "properties": {"k": "v"}}],
         "recentTables": [{"connection": "lake", "table": ["db", "t"]}]}
        """);

    Settings settings = file().update(stored -> stored.withPreference("theme", "dark"));

    assertThat(settings.connections())
        .containsExactly(new ConnectionSpec("lake", "/data/catalog.db", Map.of("k", "v")));
    assertThat(settings.recentTables())
        .containsExactly(new Settings.RecentTable("lake", List.of("db", "t")));
    assertThat(file().read()).isEqualTo(settings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"version\": 2} | newer Serac",
        "{\"version\": 1, \"conn | truncated",
        "[] | Cannot read"
      })
  void neverOverwritesAFileItCannotRead(String content, String message) throws IOException {
    Path stored = write(content);

    assertThatThrownBy(() -> file().update(settings -> settings)).hasMessageContaining(message);
    assertThat(stored).hasContent(content);
  }

  private Path write(String content) throws IOException {
    return Files.writeString(Home.under(folder).settingsFile(), content);
  }

  private VersionedFile<Settings> file() {
    return VersionedFile.settings(Home.under(folder));
  }
}
