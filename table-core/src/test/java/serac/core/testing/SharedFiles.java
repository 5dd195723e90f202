package serac.core.testing;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/**
 * The public test tables beside the checkout. Tests that need them are skipped when they are
 * absent.
 */
public final class SharedFiles {
  private static final Path ROOT =
      Path.of(System.getProperty("serac.checkout"), "..", "shared").normalize();

  private SharedFiles() {}

  public static Path resolve(String relative) {
    Assumptions.assumeTrue(Files.isDirectory(ROOT), "the public test tables are not in " + ROOT);
    return ROOT.resolve(relative);
  }

  public static JsonNode json(String relative) {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .readTree(resolve(relative).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
