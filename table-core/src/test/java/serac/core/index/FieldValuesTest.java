package serac.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldValuesTest {
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "local", Types.TimestampType.withoutZone()),
          Types.NestedField.optional(2, "zoned", Types.TimestampType.withZone()));

  @ParameterizedTest
  @ValueSource(longs = {0, -1, 1, -1_000_001, 1_700_000_000_123_456L, 253_402_300_799_999_999L})
  void aTimestampComesBackAsItsMicroseconds(long micros) {
    Record record = GenericRecord.create(SCHEMA);
    record.set(0, DateTimeUtil.timestampFromMicros(micros));
    record.set(
        1, DateTimeUtil.timestamptzFromMicros(micros).withOffsetSameInstant(ZoneOffset.ofHours(8)));
    FieldValues values = new FieldValues(SCHEMA, List.of(1, 2));

    assertThat(values.get(record, 0)).isEqualTo(micros);
    assertThat(values.get(record, 1)).isEqualTo(micros);
  }
}
