package serac.core.change;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One row of two texts laid side by side. A side that has no line there is empty. */
public record AlignedLine(Optional<String> before, Optional<String> after) {
  public boolean differs() {
    return !before.equals(after);
  }

  public static List<AlignedLine> of(List<String> before, List<String> after) {
    List<AlignedLine> lines = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (AbstractDelta<String> delta :
        DiffUtils.diff(before, after, new MyersDiffWithLinearSpace<>(), null, true).getDeltas()) {
      removed.addAll(delta.getSource().getLines());
      added.addAll(delta.getTarget().getLines());
      if (delta.getType() == com.github.difflib.patch.DeltaType.EQUAL) {
        int same = delta.getSource().size();
        pair(
            removed.subList(0, removed.size() - same),
            added.subList(0, added.size() - same),
            lines);
        pair(removed, added, lines);
      }
    }
    pair(removed, added, lines);
    return lines;
  }

  /** Moves the lines of both lists into rows. */
  private static void pair(List<String> left, List<String> right, List<AlignedLine> lines) {
    for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
      lines.add(
          new AlignedLine(
              i < left.size() ? Optional.of(left.get(i)) : Optional.empty(),
              i < right.size() ? Optional.of(right.get(i)) : Optional.empty()));
    }
    left.clear();
    right.clear();
  }
}
