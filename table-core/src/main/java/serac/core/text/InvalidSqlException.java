package serac.core.text;

import java.util.OptionalInt;
import serac.core.Failures;
import serac.core.SeracException;

/** A mistake in a condition or statement. */
public final class InvalidSqlException extends SeracException {
  private static final long serialVersionUID = 1;

  private final int position;

  /** {@code position} is an index into the text as it was typed, or -1 when unknown. */
  public InvalidSqlException(String message, int position) {
    super(message);
    this.position = position;
  }

  /** Where in the typed text the mistake is, if that is known. */
  public OptionalInt position() {
    return position < 0 ? OptionalInt.empty() : OptionalInt.of(position);
  }

  /** The same mistake, for text that stands {@code offset} characters into a longer one. */
  public InvalidSqlException shifted(int offset) {
    return new InvalidSqlException(Failures.explain(this), position < 0 ? -1 : position + offset);
  }
}
