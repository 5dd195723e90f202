package serac.core.engine;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import serac.core.SeracException;

/** A private folder that is deleted when closed. What a killed process left goes a day later. */
public final class Scratch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);
  private static final Pattern NAME = Pattern.compile("(\\d{1,18})-\\d+");

  private final Path folder;
  private final AtomicLong names = new AtomicLong();

  private Scratch(Path folder) {
    this.folder = folder;
  }

  static Scratch create(Path root) {
    try {
      Files.createDirectories(root);
      try (Stream<Path> others = Files.list(root)) {
        others.filter(Scratch::isAbandoned).forEach(Scratch::delete);
      }
      return new Scratch(Files.createTempDirectory(root, ProcessHandle.current().pid() + "-"));
    } catch (IOException e) {
      throw SeracException.wrap(tr("Cannot make scratch space in %s", root), e);
    }
  }

  public Path folder() {
    return folder;
  }

  /** A name in the folder that nothing else has. */
  public Path newFile(String extension) {
    return folder.resolve(names.incrementAndGet() + "." + extension);
  }

  @Override
  public void close() {
    delete(folder);
  }

  private static boolean isAbandoned(Path folder) {
    Matcher name = NAME.matcher(folder.getFileName().toString());
    return name.matches()
        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
        && Instant.ofEpochMilli(folder.toFile().lastModified())
            .isBefore(Instant.now().minus(ABANDONED_AFTER));
  }

  private static void delete(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("Could not clear the scratch folder {}", folder, e);
    }
  }
}
