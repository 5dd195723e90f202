package serac.core.filter;

import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;

/**
 * What every row that a filter returns is known to satisfy. It may admit more rows than the filter
 * does, never fewer, so it decides which files are read and SQL still decides each row.
 */
public sealed interface Condition {
  Condition ALWAYS = new All(List.of());
  Condition NEVER = new Any(List.of());

  record All(List<Condition> parts) implements Condition {
    @Override
    public Stream<Test> tests() {
      return parts.stream().flatMap(Condition::tests);
    }
  }

  record Any(List<Condition> parts) implements Condition {
    @Override
    public Stream<Test> tests() {
      return parts.stream().flatMap(Condition::tests);
    }
  }

  /**
   * A primitive field against values, in Iceberg's terms but with SQL's order: NaN is above every
   * number and the two zeros are equal.
   *
   * @param values in Iceberg's internal form, every whole number and time being a Long; never NaN
   */
  record Test(int fieldId, Expression.Operation operation, List<Object> values)
      implements Condition {
    @Override
    public Stream<Test> tests() {
      return Stream.of(this);
    }
  }

  static Condition all(List<Condition> parts) {
    List<Condition> flat =
        parts.stream()
            .flatMap(part -> part instanceof All all ? all.parts().stream() : Stream.of(part))
            .distinct()
            .toList();
    return flat.contains(NEVER) ? NEVER : flat.size() == 1 ? flat.get(0) : new All(flat);
  }

  static Condition any(List<Condition> parts) {
    List<Condition> flat =
        parts.stream()
            .flatMap(part -> part instanceof Any any ? any.parts().stream() : Stream.of(part))
            .distinct()
            .toList();
    return flat.contains(ALWAYS) ? ALWAYS : flat.size() == 1 ? flat.get(0) : new Any(flat);
  }

  /** The condition without its tests of fields that the schema lacks, such as {@code _pos}. */
  static Condition restrictedTo(Condition condition, Schema schema) {
    if (condition instanceof Test test) {
      return schema.findField(test.fieldId()) == null ? ALWAYS : test;
    }
    return condition instanceof All all
        ? all(all.parts().stream().map(part -> restrictedTo(part, schema)).toList())
        : any(((Any) condition).parts().stream().map(part -> restrictedTo(part, schema)).toList());
  }

  /** Every test in the condition. */
  Stream<Test> tests();
}
