package serac.journey.window;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static serac.core.testing.TestLake.row;

import java.time.LocalDateTime;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import serac.core.testing.TestLake;

/** A small table, {@code db.orders}, of two commits, partitioned by hour. */
public final class Orders {
  private static final Schema SCHEMA =
      new Schema(
          required(1, "id", Types.IntegerType.get()),
          optional(2, "user_name", Types.StringType.get()),
          optional(3, "order_time", Types.TimestampType.withoutZone()),
          optional(4, "address", Types.StructType.of(optional(5, "city", Types.StringType.get()))));

  private Orders() {}

  public static Table create(TestLake lake, String... properties) {
    Table table =
        lake.create(
            "orders",
            SCHEMA,
            PartitionSpec.builderFor(SCHEMA).hour("order_time").build(),
            properties);
    TestLake.append(
        table,
        row(1, "zhang_san", at("09:15:30"), row("北京")),
        row(2, "li_si", at("08:05:00"), row("Lyon")));
    TestLake.append(table, row(3, "=1+1", at("10:45:00"), null));
    return table;
  }

  private static LocalDateTime at(String time) {
    return LocalDateTime.parse("2022-02-28T" + time);
  }
}
