package serac.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.SeracException;

class MetadataLimitsTest {
  @TempDir Path folder;

  @Test
  void aGzipBombIsRefusedByItsSize() throws IOException {
    ByteArrayOutputStream megabyte = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(megabyte)) {
      out.write("[0],".repeat(1 << 18).getBytes(UTF_8));
    }
    Path bomb = folder.resolve("v1.gz.metadata.json");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(bomb))) {
      out.write("{\"a\": [".getBytes(UTF_8));
    }
    for (int i = 0; i < 2_000; i++) {
      Files.write(bomb, megabyte.toByteArray(), StandardOpenOption.APPEND);
    }
    assertRefused(bomb, "past Serac's limits");
  }

  @Test
  void aFileOfBlanksIsRefusedByItsSize() throws IOException {
    Path file = folder.resolve("v1.gz.metadata.json");
    byte[] megabyte = " ".repeat(1 << 20).getBytes(UTF_8);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      for (int i = 0; i < 257; i++) {
        out.write(megabyte);
      }
    }
    assertRefused(file, "past Serac's limits of 256 MB");
  }

  @Test
  void aCompressedFileMustMatchItsChecksum() throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed)) {
      out.write("{\"format-version\": 2}".getBytes(UTF_8));
    }
    byte[] bytes = compressed.toByteArray();
    bytes[bytes.length - 8] ^= 1;
    assertRefused(Files.write(folder.resolve("v1.gz.metadata.json"), bytes), "Corrupt GZIP");
  }

  @Test
  void deepNestingAndFutureVersionsAreRefused() throws IOException {
    assertRefused(
        Files.writeString(folder.resolve("v1.metadata.json"), "{\"type\":".repeat(100_000)),
        "100 levels");
    assertRefused(
        Files.writeString(folder.resolve("v2.metadata.json"), "{\"format-version\": 4}"),
        "format version 4");
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> MetadataFiles.read(new LocalStorage().newInputFile(file.toString())))
        .isInstanceOf(SeracException.class)
        .hasMessageContainingAll(file.getFileName().toString(), cause);
  }
}
