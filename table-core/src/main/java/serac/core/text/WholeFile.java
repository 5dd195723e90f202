package serac.core.text;

import static serac.core.text.Messages.tr;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import serac.core.Progress;
import serac.core.SeracException;

/** Writes a file so that it is either complete or as it was before. */
public final class WholeFile {
  /** Fills a new file, and returns the number of rows. */
  public interface Content {
    long writeTo(Path file) throws IOException;
  }

  private WholeFile() {}

  /** Writes beside the target and renames at the end. Returns the number of rows. */
  public static long write(Path target, Progress progress, Content content) {
    Path partial = target.resolveSibling("." + UUID.randomUUID() + ".part");
    if (!Files.isDirectory(target.resolveSibling("."))) {
      throw new SeracException(tr("Cannot write %s: its folder does not exist.", target));
    }
    try (Closeable cleanUp = () -> Files.deleteIfExists(partial)) {
      long count = content.writeTo(partial);
      progress.checkCancelled();
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      return count;
    } catch (IOException e) {
      throw SeracException.wrap(tr("Cannot write %s", target), e);
    }
  }
}
