package serac.core.view;

import static serac.core.text.Messages.tr;

import java.util.List;
import serac.core.SeracException;

/** A view would read itself. */
final class ViewCycleException extends SeracException {
  private static final long serialVersionUID = 1;

  /** {@code path} leads from the view to the one that names it. */
  ViewCycleException(List<String> path) {
    super(
        tr(
            "The view would read itself in a cycle: %s → %s. Read the tables beneath it instead.",
            String.join(" → ", path), path.get(0)));
  }
}
