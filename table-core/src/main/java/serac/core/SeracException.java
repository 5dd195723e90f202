package serac.core;

/** A failure whose message names the cause and, where there is one, the remedy. */
public class SeracException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SeracException(String message) {
    super(message);
  }

  public SeracException(String message, Throwable cause) {
    super(message, cause);
  }

  /**
   * Puts a library's failure in context, unless it already has a message of ours.
   *
   * @param context what could not be done, such as {@code Cannot read manifest a.avro}
   */
  public static SeracException wrap(String context, Throwable cause) {
    return cause instanceof SeracException ours
        ? ours
        : new SeracException(context + ": " + Failures.explain(cause), cause);
  }
}
