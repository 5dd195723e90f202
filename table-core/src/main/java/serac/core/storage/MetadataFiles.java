package serac.core.storage;

import static serac.core.text.Messages.tr;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.InputFile;
import serac.core.SeracException;

/** Reads {@code *.metadata.json} files within stated limits, with errors that name the file. */
public final class MetadataFiles {
  /** The newest format version that Serac reads and writes. */
  public static final int MAX_FORMAT_VERSION = 3;

  private static final int MAX_BYTES = 256 << 20;

  /** Real metadata of the largest size has about this many; tiny values would fill the heap. */
  private static final long MAX_JSON_TOKENS = 16_000_000;

  private static final int MAX_JSON_DEPTH = 310;
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxDocumentLength(MAX_BYTES)
                      .maxTokenCount(MAX_JSON_TOKENS)
                      .maxNestingDepth(MAX_JSON_DEPTH)
                      .build())
              .build());

  private MetadataFiles() {}

  public static boolean isMetadataFile(String name) {
    return !name.startsWith(".")
        && (name.endsWith(".metadata.json") || name.endsWith(".metadata.json.gz"));
  }

  public static TableMetadata read(InputFile file) {
    JsonNode json = readJson(file);
    if (json.has("view-uuid")) {
      throw new SeracException(tr("%s describes a view, not a table.", file.location()));
    }
    requireSupported(json.path("format-version").asInt(), file.location());
    try {
      return TableMetadataParser.fromJson(file.location(), json);
    } catch (RuntimeException e) {
      throw SeracException.wrap(tr("%s is not valid Iceberg table metadata", file.location()), e);
    }
  }

  /** Refuses a format version that is newer than Serac. */
  public static void requireSupported(int formatVersion, String table) {
    if (formatVersion > MAX_FORMAT_VERSION) {
      throw new SeracException(
          tr(
              "%s has format version %d, and Serac supports versions 1 to %d. Open it with a newer tool.",
              table, formatVersion, MAX_FORMAT_VERSION));
    }
  }

  /** The file as it is stored, decompressed. */
  public static JsonNode readJson(InputFile file) {
    return readJson(file, parser -> parser);
  }

  /** Only the parts that the filter keeps. The others take no memory. */
  public static JsonNode readJson(InputFile file, TokenFilter parts) {
    return readJson(
        file,
        parser ->
            new FilteringParserDelegate(
                parser, parts, TokenFilter.Inclusion.INCLUDE_ALL_AND_PATH, true));
  }

  private static JsonNode readJson(InputFile file, UnaryOperator<JsonParser> filter) {
    boolean gzip = file.location().endsWith(".gz.metadata.json") || file.location().endsWith(".gz");
    try (InputStream stored = file.newStream();
        InputStream in = gzip ? new GZIPInputStream(stored) : stored;
        JsonParser parser = filter.apply(JSON.createParser(in))) {
      JsonNode json = JSON.readValue(parser, JsonNode.class);
      if (gzip) {
        // The checksum is at the end.
        in.skip(MAX_BYTES);
      }
      return json;
    } catch (StreamConstraintsException e) {
      throw new SeracException(
          tr(
              "The metadata file %s is past Serac's limits of %d MB and 100 levels of nested types: %s",
              file.location(), MAX_BYTES >> 20, e.getOriginalMessage()),
          e);
    } catch (JsonProcessingException e) {
      throw SeracException.wrap(
          tr("The metadata file %s is truncated or damaged", file.location()), e);
    } catch (IOException | RuntimeException e) {
      throw SeracException.wrap(tr("Cannot read the metadata file %s", file.location()), e);
    }
  }
}
