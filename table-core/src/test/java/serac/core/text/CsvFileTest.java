package serac.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.CancelledException;
import serac.core.Progress;

class CsvFileTest {
  @TempDir Path folder;

  private static Rows rows() {
    return Rows.of(
        List.of(new Rows.Column("a", "string", false)), List.of(List.of("=1"), List.of("x")));
  }

  @Test
  void writesEveryRow() {
    assertThat(CsvFile.write(rows(), folder.resolve("out.csv"), Progress.none())).isEqualTo(2);
    assertThat(folder.resolve("out.csv")).hasContent("a\n'=1\nx\n");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void cancellingKeepsTheOldFileAndLeavesNoOther() throws IOException {
    Path target = Files.writeString(folder.resolve("out.csv"), "old");
    AtomicReference<Progress> progress = new AtomicReference<>();
    progress.set(new Progress((stage, done, total) -> progress.get().cancel()));
    assertThatThrownBy(() -> CsvFile.write(rows(), target, progress.get()))
        .isInstanceOf(CancelledException.class);
    assertThat(target).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }
}
