package serac.core.filter;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value that is not NULL, as DuckDB writes it in a plan. */
record Constant(JsonNode json) {
  static final long NANOS_PER_DAY = 86_400_000_000_000L;

  private static final Pattern ESCAPED_BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");

  /** DuckDB's name for the type, such as {@code BIGINT}. */
  String type() {
    return json.at("/type/id").asText();
  }

  boolean isExactNumber() {
    return type().matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL");
  }

  boolean isFloating() {
    return type().equals("FLOAT") || type().equals("DOUBLE");
  }

  int scale() {
    return json.at("/type/type_info/scale").asInt();
  }

  BigDecimal exactNumber() {
    return new BigDecimal(integer(), scale());
  }

  double floating() {
    return value().asDouble();
  }

  /** How many nanoseconds one step of a date or timestamp is; 0 for other types. */
  long nanosPerStep() {
    return switch (type()) {
      case "DATE" -> NANOS_PER_DAY;
      case "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" -> 1000;
      case "TIMESTAMP_NS" -> 1;
      default -> 0;
    };
  }

  boolean isZoned() {
    return type().equals("TIMESTAMP WITH TIME ZONE");
  }

  BigInteger integer() {
    JsonNode value = value();
    return value.isObject()
        ? value
            .path("upper")
            .bigIntegerValue()
            .shiftLeft(Long.SIZE)
            .add(value.path("lower").bigIntegerValue())
        : value.bigIntegerValue();
  }

  /** DuckDB flips the top bit, so that its signed order is the order of the bytes. */
  UUID uuid() {
    BigInteger bits = integer();
    return new UUID(bits.shiftRight(Long.SIZE).longValue() ^ Long.MIN_VALUE, bits.longValue());
  }

  ByteBuffer bytes() {
    String latin =
        ESCAPED_BYTE
            .matcher(value().asText())
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group(1), 16))));
    return ByteBuffer.wrap(latin.getBytes(StandardCharsets.ISO_8859_1));
  }

  JsonNode value() {
    return json.path("value");
  }
}
