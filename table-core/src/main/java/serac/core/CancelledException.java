package serac.core;

/** The user stopped the work. */
public final class CancelledException extends SeracException {
  private static final long serialVersionUID = 1;

  public CancelledException() {
    super("Cancelled.");
  }
}
