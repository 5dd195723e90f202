package serac.core.query;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import serac.core.SeracException;
import serac.core.table.At;
import serac.core.table.OpenTable;
import serac.core.table.TableState;

/**
 * A name after FROM or JOIN.
 *
 * @param travel its BRANCH, TAG, VERSION AS OF or TIMESTAMP AS OF clause
 */
public record TableReference(List<String> names, Optional<Travel> travel) {
  /** Where in history to read: a ref's name, a snapshot id or a time, as typed. */
  public record Travel(Kind kind, String value) {}

  public enum Kind {
    BRANCH,
    TAG,
    /** A ref of either kind, or a snapshot id. */
    VERSION,
    /** The value is an instant, as {@link Instant#toString} spells it. */
    TIME
  }

  /** The point of the table that is meant. */
  public TableState in(OpenTable table) {
    if (travel.isEmpty()) {
      return table.current();
    }
    Kind kind = travel.get().kind();
    String value = travel.get().value();
    if (kind == Kind.TIME) {
      return table.at(new At.Time(Instant.parse(value)));
    }
    At at = table.parseAt(value);
    if (kind == Kind.VERSION) {
      return table.at(at);
    }
    At.Ref ref = at instanceof At.Ref named ? named : new At.Ref(value);
    TableState state = table.at(ref);
    boolean branch = ref.equals(At.MAIN) || table.metadata().ref(ref.name()).isBranch();
    if (branch != (kind == Kind.BRANCH)) {
      throw new SeracException(
          "\"%s\" is a %s of %s. Write %s instead."
              .formatted(
                  value, branch ? "branch" : "tag", table.identifier(), branch ? "BRANCH" : "TAG"));
    }
    return state;
  }
}
