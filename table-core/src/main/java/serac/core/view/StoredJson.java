package serac.core.view;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import serac.core.SeracException;

/** A record kept as JSON in a property or a snapshot's summary, with the version of its format. */
final class StoredJson {
  private static final int VERSION = 1;
  private static final String VERSION_KEY = "format-version";
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  private StoredJson() {}

  static String write(Object value) {
    return JSON.createObjectNode()
        .put(VERSION_KEY, VERSION)
        .setAll(JSON.<ObjectNode>valueToTree(value))
        .toString();
  }

  /** Empty when the key is absent; {@code owner} names whose it is in an error. */
  static <T> Optional<T> read(
      Map<String, String> properties, String key, Class<T> type, String owner) {
    String text = properties.get(key);
    if (text == null) {
      return Optional.empty();
    }
    try {
      JsonNode json = JSON.readTree(text);
      if (json.path(VERSION_KEY).asInt() != VERSION) {
        throw new SeracException(
            "%s of %s is not in format version %d. It may come from a newer Serac."
                .formatted(key, owner, VERSION));
      }
      return Optional.of(JSON.treeToValue(json, type));
    } catch (IOException e) {
      throw SeracException.wrap("%s of %s is damaged".formatted(key, owner), e);
    }
  }
}
