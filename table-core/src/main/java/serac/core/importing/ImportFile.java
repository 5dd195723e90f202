package serac.core.importing;

import static serac.core.text.Messages.tr;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.types.Type;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.engine.Scratch;

/**
 * A file, and how to read it.
 *
 * @param types the types of some columns, by name; the others are worked out
 */
public record ImportFile(Path path, Map<ReadOption, String> options, Map<String, Type> types) {
  static final String TYPE_OPTION = tr("the column's type (--type)");

  public ImportFile {
    path = path.toAbsolutePath().normalize();
    options.forEach(ReadOption::check);
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    types = Collections.unmodifiableMap(new TreeMap<>(types));
    if (options.getOrDefault(ReadOption.DECIMAL, ".").equals(options.get(ReadOption.THOUSANDS))) {
      throw new SeracException(
          tr(
              "The same character cannot mark both thousands and decimals. Set %s to the other one.",
              ReadOption.DECIMAL.mention()));
    }
  }

  Optional<String> option(ReadOption option) {
    return Optional.ofNullable(options.get(option));
  }

  FileKind kind() {
    FileKind kind =
        option(ReadOption.FORMAT)
            .flatMap(FileKind::named)
            .or(() -> FileKind.of(path))
            .orElseThrow(
                () ->
                    new SeracException(
                        tr(
                            "Its name does not say what kind of file it is. Set %s to csv, jsonl or parquet. Save a workbook as CSV, and unpack an archive, first.",
                            ReadOption.FORMAT.mention())));
    for (ReadOption option : options.keySet()) {
      if (!option.appliesTo(kind)) {
        throw new SeracException(
            tr("%s files have no use for %s. Leave it out.", kind.label(), option.mention()));
      }
    }
    return kind;
  }

  /** A copy in UTF-8 without a byte-order mark, which is all that DuckDB's readers agree on. */
  Path asUtf8(Scratch scratch, Progress progress) throws IOException {
    Charset encoding = Charset.forName(option(ReadOption.ENCODING).orElse("UTF-8"));
    Path copy = scratch.newFile("txt");
    try (Reader in = Files.newBufferedReader(path, encoding);
        Writer out = Files.newBufferedWriter(copy)) {
      char[] buffer = new char[1 << 16];
      long done = 0;
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        int start = done == 0 && buffer[0] == '\uFEFF' ? 1 : 0;
        if (new String(buffer, 0, count).indexOf('\0') >= 0) {
          throw new CharacterCodingException();
        }
        out.write(buffer, start, count - start);
        done += count;
        progress.checkCancelled();
      }
    } catch (CharacterCodingException e) {
      throw new SeracException(
          tr(
              "It is not %s text. Set %s to the one that it was saved in, such as windows-1252 or UTF-16.",
              encoding, ReadOption.ENCODING.mention()),
          e);
    }
    return copy;
  }
}
