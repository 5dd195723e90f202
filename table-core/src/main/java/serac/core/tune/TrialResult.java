package serac.core.tune;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import serac.core.text.Rows;

/**
 * What the workload cost on main, where the trial began, and on the trial's branch.
 *
 * @param trial tells the trial from every other, of any table
 * @param queries one for each filter, and last a full scan, whose filter is empty text
 * @param notes which filters were left out or made up, and why
 */
public record TrialResult(String trial, List<Query> queries, List<String> notes) {
  /** New files never have quite the size of the old. */
  public static final double TOLERANCE = 1.1;

  /** {@code checksum} is of the rows that matched, in any order. */
  public record Cost(long files, long bytes, long micros, long rows, String checksum) {}

  public record Query(String filter, Cost before, Cost after) {
    public boolean sameRows() {
      return before.rows() == after.rows() && before.checksum().equals(after.checksum());
    }

    /** By bytes, since time varies from run to run. */
    @JsonIgnore
    public boolean isRegression() {
      return (double) after.bytes() > (double) before.bytes() * TOLERANCE;
    }
  }

  public boolean sameRows() {
    return queries.stream().allMatch(Query::sameRows);
  }

  /** The answer to SHOW TRIAL. */
  public Rows toRows() {
    List<Rows.Column> columns =
        new ArrayList<>(List.of(new Rows.Column("filter", "string", false)));
    Stream.of(
            "files_main",
            "files_trial",
            "bytes_main",
            "bytes_trial",
            "millis_main",
            "millis_trial",
            "rows")
        .forEach(name -> columns.add(new Rows.Column(name, "long", true)));
    Stream.of("same_rows", "regression")
        .forEach(name -> columns.add(new Rows.Column(name, "boolean", false)));
    return Rows.of(
        columns,
        queries.stream()
            .map(
                query ->
                    Arrays.<@Nullable Object>asList(
                        query.filter().isEmpty() ? "true" : query.filter(),
                        query.before().files(),
                        query.after().files(),
                        query.before().bytes(),
                        query.after().bytes(),
                        query.before().micros() / 1000,
                        query.after().micros() / 1000,
                        query.before().rows(),
                        query.sameRows(),
                        query.isRegression()))
            .toList());
  }
}
