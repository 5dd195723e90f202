package serac.core.maintain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import serac.core.change.Dialect;

/** Prints {@code CALL system.name(table => …, …)}, leaving out the arguments that are not given. */
public final class Call {
  private final Dialect dialect;
  private final String procedure;
  private final List<String> arguments = new ArrayList<>();

  public Call(Dialect dialect, String procedure, List<String> table) {
    this.dialect = dialect;
    this.procedure = procedure;
    text("table", Optional.of(dialect.path(table)));
  }

  public Call text(String name, Optional<String> value) {
    return sql(name, value.map(dialect::string));
  }

  public Call sql(String name, Optional<String> value) {
    value.ifPresent(given -> arguments.add(name + " => " + given));
    return this;
  }

  public Call map(String name, Map<String, String> entries) {
    return function(
        name,
        "map",
        new TreeMap<>(entries)
            .entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .map(dialect::string)
                .toList());
  }

  /** {@code values} are SQL already. */
  public Call array(String name, List<String> values) {
    return function(name, "array", values);
  }

  private Call function(String name, String function, List<String> values) {
    return sql(
        name,
        Optional.of(function + "(" + String.join(", ", values) + ")")
            .filter(unused -> !values.isEmpty()));
  }

  @Override
  public String toString() {
    return "CALL system.%s(%s)".formatted(procedure, String.join(", ", arguments));
  }
}
