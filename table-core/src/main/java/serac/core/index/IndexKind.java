package serac.core.index;

import static java.util.Objects.requireNonNull;
import static serac.core.text.Messages.tr;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeSet;
import serac.core.SeracException;

/** The kinds of index, each with its blob format and options. */
public enum IndexKind {
  BLOOMFILTER(
      "serac-bloom-filter-v1",
      Map.of(IndexKind.FPP, 0.01, IndexKind.MAX_BYTES, (double) (16 << 20))),
  BITMAP("serac-bitmap-v1", Map.of(IndexKind.MAX_VALUES, 10_000.0));
  public static final String FPP = "fpp";
  public static final String MAX_BYTES = "max_bytes";
  public static final String MAX_VALUES = "max_values";
  private final String blobType;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Map<String, Double> defaults;

  IndexKind(String blobType, Map<String, Double> defaults) {
    this.blobType = blobType;
    this.defaults = defaults;
  }

  public String blobType() {
    return blobType;
  }

  public String label() {
    return this == BITMAP ? "bitmap" : tr("Bloom filter");
  }

  /** Refuses an option that this kind lacks, and a value out of range. */
  public void check(Map<String, String> options) {
    for (String option : options.keySet()) {
      if (!defaults.containsKey(option)) {
        throw new SeracException(
            tr(
                "A %s index has no option \"%s\". It has: %s.",
                label(), option, String.join(", ", new TreeSet<>(defaults.keySet()))));
      }
      double value = number(options, option);
      if (option.equals(FPP)
          ? !(value > 0 && value < 1)
          : !(value >= 1 && value <= 1 << 27 && value == Math.rint(value))) {
        throw new SeracException(
            tr(
                "The option %s cannot be %s. Give %s.",
                option,
                options.get(option),
                option.equals(FPP)
                    ? tr("a share of false positives between 0 and 1, such as 0.01")
                    : tr("a whole number from 1 to %s", 1 << 27)));
      }
    }
  }

  /** The option's value or its default; NaN when it is no number. */
  public double number(Map<String, String> options, String option) {
    try {
      return options.containsKey(option)
          ? Double.parseDouble(options.get(option))
          : requireNonNull(defaults.get(option));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  public BlobBuilder builder(Map<String, String> options) {
    return this == BITMAP
        ? new BitmapBlob.Builder((int) number(options, MAX_VALUES))
        : new BloomBlob.Builder(number(options, FPP), (int) number(options, MAX_BYTES));
  }

  IndexBlob decode(ByteBuffer blob) {
    return this == BITMAP ? new BitmapBlob(blob) : new BloomBlob(blob);
  }

  /** What a blob of this kind holds, by label. */
  public Map<String, String> describe(ByteBuffer blob) {
    return decode(blob).describe();
  }
}
