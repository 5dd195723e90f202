package serac.core.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * A shop's orders. As the shop grew, partitioning went from month to day, and the schema and sort
 * order followed.
 */
final class Orders {
  private static final String MAIN = SnapshotRef.MAIN_BRANCH;
  private static final List<String> COUNTRIES =
      List.of("CN", "CN", "CN", "US", "US", "DE", "BR", "IN", "JP");
  private static final List<String> STATUSES =
      List.of("delivered", "delivered", "delivered", "shipped", "paid", "returned");
  private static final List<String> CHANNELS = List.of("app", "app", "web", "store");

  private final Random random = new Random(2025);
  private long nextId = 100_001;

  private Orders() {}

  static void write(Catalog catalog, TableIdentifier name) {
    Schema schema =
        new Schema(
            required(1, "order_id", Types.LongType.get()),
            required(
                2,
                "order_time",
                Types.TimestampType.withoutZone(),
                "When the order was placed, in UTC"),
            required(3, "user_id", Types.IntegerType.get()),
            optional(4, "country", Types.StringType.get(), "Where it ships to"),
            optional(5, "state", Types.StringType.get()),
            optional(6, "amount", Types.DecimalType.of(9, 2), "In US dollars, with tax"),
            optional(7, "coupon", Types.StringType.get()));
    new Orders()
        .tell(
            catalog.createTable(
                name,
                schema,
                PartitionSpec.builderFor(schema).month("order_time").build(),
                Map.of(TableProperties.DELETE_MODE, "merge-on-read")));
  }

  private void tell(Table table) {
    DemoTable demo = new DemoTable(table);
    LocalDate start = LocalDate.of(2025, 6, 1);
    for (int month = 0; month < 5; month++) {
      LocalDate from = start.plusMonths(month);
      LocalDate to = from.plusMonths(1);
      List<DataFile> files =
          demo.append(MAIN, night(to), "Monthly load", orders(from, to, 40 + 25 * month, false));
      if (month == 1) {
        table
            .updateSchema()
            .renameColumn("state", "status")
            .updateColumn("amount", Types.DecimalType.of(12, 2))
            .commit();
        table.replaceSortOrder().asc("order_time").commit();
      } else if (month == 3) {
        table
            .manageSnapshots()
            .createTag("end_of_q3", table.currentSnapshot().snapshotId())
            .commit();
        demo.deleteRows(files, 50, night(to.plusDays(8)), "Remove test orders");
      }
    }
    table
        .updateSchema()
        .deleteColumn("coupon")
        .addColumn("channel", Types.StringType.get(), "Where the order was placed")
        .commit();
    table
        .updateSpec()
        .removeField("order_time_month")
        .addField(Expressions.day("order_time"))
        .commit();
    table.replaceSortOrder().asc("country").desc("order_time").commit();
    for (LocalDate from = start.plusMonths(5);
        from.getMonth() == Month.NOVEMBER;
        from = from.plusDays(6)) {
      List<DataFile> files =
          demo.append(
              MAIN,
              night(from.plusDays(6)),
              "Batch load",
              orders(from, from.plusDays(6), 220 + 12 * from.getDayOfMonth(), true));
      if (from.getDayOfMonth() == 13) {
        demo.deleteRows(files.subList(0, 2), 20, night(from.plusDays(8)), "Erase closed accounts");
      }
    }
    demo.finish(
        "Orders of the web shop. Partitioned by month until November 2025, and by day since.");
  }

  private static Instant night(LocalDate day) {
    return day.atTime(2, 15).toInstant(ZoneOffset.UTC);
  }

  /** In the order that the table sorted by at the time. */
  private List<List<@Nullable Object>> orders(
      LocalDate from, LocalDate to, int perDay, boolean recent) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    from.datesUntil(to)
        .forEach(
            day -> {
              int count =
                  perDay
                      + random.nextInt(perDay / 3)
                      + (day.equals(LocalDate.of(2025, 11, 11)) ? 4 * perDay : 0);
              random
                  .ints(count, 0, 86_400)
                  .sorted()
                  .forEach(
                      second ->
                          rows.add(
                              Arrays.asList(
                                  nextId++,
                                  day.atStartOfDay().plusSeconds(second),
                                  1 + random.nextInt(Customers.COUNT),
                                  pick(COUNTRIES),
                                  pick(STATUSES),
                                  BigDecimal.valueOf(
                                      499 + (long) Math.exp(7 + 1.2 * random.nextGaussian()), 2),
                                  recent
                                      ? pick(CHANNELS)
                                      : random.nextInt(6) == 0
                                          ? "SAVE" + 5 * (1 + random.nextInt(4))
                                          : null)));
            });
    if (recent) {
      Collections.reverse(rows);
      rows.sort(Comparator.comparing(row -> String.valueOf(row.get(3))));
    }
    return rows;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
