package serac.core.filter;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Restates "field, cast to a constant's type, against that constant" in the field's own type. A
 * cast that keeps order makes a span of the field's values equal to the constant: none for {@code
 * id = 1.5}, a whole day for {@code CAST(ts AS DATE)}. Any other cast cannot prune.
 */
final class Comparison {
  /** Iceberg's hour and truncate transforms overflow near the ends of a long. */
  private static final BigDecimal MAX_WHOLE = new BigDecimal("7e18");

  private static final long MAX_DAYS = 80_000_000;

  /** The least value not below the constant, and the greatest not above it. */
  private record Span(Object first, Object last, boolean empty) {
    static Optional<Span> of(Object only) {
      return Optional.of(new Span(only, only, false));
    }
  }

  private Comparison() {}

  static Optional<Condition> of(
      Types.NestedField field, Operation operation, Constant constant, boolean utc) {
    if (constant.isFloating() && Double.isNaN(constant.floating())) {
      return withNan(field, operation);
    }
    return span(field.type(), constant, utc).map(span -> against(field.fieldId(), operation, span));
  }

  private static Condition against(int id, Operation operation, Span span) {
    boolean single = !span.empty() && span.first().equals(span.last());
    return switch (operation) {
      case LT, GT_EQ -> test(id, operation, span.first());
      case GT, LT_EQ -> test(id, operation, span.last());
      case NOT_EQ -> single ? test(id, operation, span.first()) : test(id, Operation.NOT_NULL);
      default ->
          span.empty()
              ? Condition.NEVER
              : single
                  ? test(id, operation, span.first())
                  : Condition.all(
                      List.of(
                          test(id, Operation.GT_EQ, span.first()),
                          test(id, Operation.LT_EQ, span.last())));
    };
  }

  private static Optional<Condition> withNan(Types.NestedField field, Operation operation) {
    if (field.type().typeId() != Type.TypeID.FLOAT && field.type().typeId() != Type.TypeID.DOUBLE) {
      return Optional.empty();
    }
    return Optional.of(
        switch (operation) {
          case EQ, GT_EQ -> test(field.fieldId(), Operation.IS_NAN);
          case NOT_EQ, LT -> test(field.fieldId(), Operation.NOT_NAN);
          case GT -> Condition.NEVER;
          default -> test(field.fieldId(), Operation.NOT_NULL);
        });
  }

  private static Optional<Span> span(Type type, Constant constant, boolean utc) {
    return switch (type.typeId()) {
      case INTEGER, LONG -> whole(constant);
      case DECIMAL -> decimal(((Types.DecimalType) type).scale(), constant);
      case FLOAT ->
          constant.isFloating() ? Optional.of(floats(constant.floating())) : Optional.empty();
      case DOUBLE -> exactly("DOUBLE", constant, Constant::floating);
      case DATE -> time(Constant.NANOS_PER_DAY, false, constant, utc);
      case TIMESTAMP -> time(1000, ((Types.TimestampType) type).shouldAdjustToUTC(), constant, utc);
      case TIMESTAMP_NANO ->
          exactly("TIMESTAMP_NS", constant, nanos -> nanos.integer().longValue());
      case TIME -> exactly("TIME", constant, time -> time.integer().longValue());
      case BOOLEAN -> exactly("BOOLEAN", constant, truth -> truth.value().asBoolean());
      case STRING -> exactly("VARCHAR", constant, text -> text.value().asText());
      case UUID -> exactly("UUID", constant, Constant::uuid);
      case BINARY -> exactly("BLOB", constant, Constant::bytes);
      case FIXED ->
          exactly("BLOB", constant, Constant::bytes)
              .filter(
                  span ->
                      ((ByteBuffer) span.first()).remaining() == ((Types.FixedType) type).length());
      default -> Optional.empty();
    };
  }

  private static Optional<Span> exactly(
      String type, Constant constant, Function<Constant, Object> value) {
    return constant.type().equals(type) ? Span.of(value.apply(constant)) : Optional.empty();
  }

  private static Optional<Span> whole(Constant constant) {
    if (constant.isExactNumber()) {
      return wholes(constant.exactNumber(), constant.exactNumber());
    }
    // Below this size, converting a whole number to floating point loses nothing.
    double exactBelow = constant.type().equals("FLOAT") ? 0x1p24 : 0x1p53;
    if (constant.isFloating() && Math.abs(constant.floating()) < exactBelow) {
      return wholes(new BigDecimal(constant.floating()), new BigDecimal(constant.floating()));
    }
    return Optional.empty();
  }

  private static Optional<Span> wholes(BigDecimal from, BigDecimal to) {
    if (from.abs().compareTo(MAX_WHOLE) > 0
        && (from.signum() < 0 || from.toBigInteger().bitLength() >= Long.SIZE)) {
      return Optional.empty();
    }
    long first = from.setScale(0, RoundingMode.CEILING).longValue();
    long last = to.setScale(0, RoundingMode.FLOOR).longValue();
    return Optional.of(new Span(first, last, first > last));
  }

  private static Optional<Span> decimal(int scale, Constant constant) {
    if (!constant.isExactNumber() || constant.scale() < scale) {
      return Optional.empty();
    }
    BigDecimal first = constant.exactNumber().setScale(scale, RoundingMode.CEILING);
    BigDecimal last = constant.exactNumber().setScale(scale, RoundingMode.FLOOR);
    return Optional.of(new Span(first, last, first.compareTo(last) > 0));
  }

  private static Span floats(double value) {
    float nearest = (float) value;
    float first = nearest < value ? Math.nextUp(nearest) : nearest;
    float last = nearest > value ? Math.nextDown(nearest) : nearest;
    return new Span(first, last, first > last);
  }

  private static Optional<Span> time(
      long nanosPerStep, boolean zoned, Constant constant, boolean utc) {
    if (constant.nanosPerStep() == 0 || (zoned != constant.isZoned() && !utc)) {
      return Optional.empty();
    }
    BigDecimal start =
        new BigDecimal(constant.integer()).multiply(BigDecimal.valueOf(constant.nanosPerStep()));
    BigDecimal end = start.add(BigDecimal.valueOf(constant.nanosPerStep() - 1));
    if (start
            .abs()
            .compareTo(
                BigDecimal.valueOf(MAX_DAYS).multiply(BigDecimal.valueOf(Constant.NANOS_PER_DAY)))
        > 0) {
      return Optional.empty();
    }
    BigDecimal step = BigDecimal.valueOf(nanosPerStep);
    return wholes(
        start.divide(step, 0, RoundingMode.CEILING), end.divide(step, 0, RoundingMode.FLOOR));
  }

  private static Condition test(int id, Operation operation, Object... values) {
    return new Condition.Test(id, operation, List.of(values));
  }
}
