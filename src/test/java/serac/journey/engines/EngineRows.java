package serac.journey.engines;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import serac.core.text.Values;

/**
 * Rows in the one form in which all engines' answers are compared: Long for whole numbers,
 * BigDecimal for fractions, Boolean, List, Map, and for everything else the text that {@code serac
 * --json} prints.
 */
public final class EngineRows {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              DeserializationFeature.USE_LONG_FOR_INTS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private EngineRows() {}

  /** Serac's own rows in that form. */
  public static List<List<Object>> of(List<List<Object>> rows) {
    return of(parse(Values.json(rows)));
  }

  static List<List<Object>> of(JsonNode rows) {
    return JSON.convertValue(rows, new TypeReference<>() {});
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + text, e);
    }
  }
}
