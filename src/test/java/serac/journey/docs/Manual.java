package serac.journey.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The pages of the manual, for tests that run what they say. */
final class Manual {
  private Manual() {}

  static Path file(String name) {
    return Path.of(System.getProperty("serac.checkout"), name);
  }

  /** The page's fenced blocks in that language. */
  static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(file(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
