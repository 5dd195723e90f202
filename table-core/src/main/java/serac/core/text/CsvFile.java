package serac.core.text;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import serac.core.Progress;

/** Exports rows to a file that is either complete or as it was before. */
public final class CsvFile {
  private CsvFile() {}

  /** Returns the number of rows. */
  public static long write(Rows rows, Path target, Progress progress) {
    return WholeFile.write(
        target,
        progress,
        file -> {
          try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW)) {
            return CsvExport.write(rows, out, progress);
          }
        });
  }
}
