package serac.core;

import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;

/**
 * Keeps the secrets that this process has used out of text, since servers and drivers may echo
 * them.
 */
public final class Redaction {
  public static final String MASK = "***";

  /** Masking anything shorter would garble ordinary words. */
  private static final int MIN_LENGTH = 5;

  private static final Map<String, Pattern> SECRETS =
      new ConcurrentSkipListMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private Redaction() {}

  public static void add(String secret) {
    if (secret.length() >= MIN_LENGTH) {
      SECRETS.computeIfAbsent(
          secret,
          text -> Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(text) + "(?!\\p{Alnum})"));
    }
  }

  public static String apply(String text) {
    String masked = text;
    for (Pattern secret : SECRETS.values()) {
      masked = secret.matcher(masked).replaceAll(MASK);
    }
    return masked;
  }
}
