package serac.core.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import serac.core.Progress;
import serac.core.SeracException;

/** Exports rows to a file that is either complete or as it was before. */
public final class CsvFile {
  private CsvFile() {}

  /** Writes beside the target and renames at the end. Returns the number of rows. */
  public static long write(Rows rows, Path target, Progress progress) {
    Path partial = target.resolveSibling("." + UUID.randomUUID() + ".csv.part");
    try (Closeable cleanUp = () -> Files.deleteIfExists(partial)) {
      long count;
      try (Writer out = Files.newBufferedWriter(partial, StandardOpenOption.CREATE_NEW)) {
        count = CsvExport.write(rows, out, progress);
      }
      progress.checkCancelled();
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      return count;
    } catch (IOException e) {
      throw SeracException.wrap("Cannot write " + target, e);
    }
  }
}
