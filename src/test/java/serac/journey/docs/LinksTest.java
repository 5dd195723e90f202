package serac.journey.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page :
        Stream.concat(pages().stream(), Stream.of(Manual.file("README.md"))).toList()) {
      Matcher link = LINK.matcher(Files.readString(page));
      while (link.find()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (!link.group(2).isEmpty() && !anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + ": " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(Files.readString(Manual.file("README.md")))
        .contains(pages().stream().map(page -> "(docs/" + page.getFileName() + ") |").toList());
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(Manual.file("docs"))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            heading ->
                heading.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
