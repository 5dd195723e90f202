package serac.journey.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.types.Types;
import serac.core.catalog.Places;
import serac.core.storage.Locations;
import serac.core.testing.TestLake;
import serac.core.view.OpenView;

/** A catalog of tables that strain the window: empty, broken, and with long and Chinese names. */
final class AwkwardTables {
  static final String LONG =
      "customer_order_line_items_enriched_with_shipping_and_payment_details_daily_snapshot_v2";
  static final String LONG_VIEW =
      "weekly_revenue_of_every_warehouse_and_carrier_for_the_finance_department";
  static final String CHINESE = "订单明细";

  private static final String LONG_COLUMN =
      "estimated_delivery_timestamp_at_the_last_distribution_centre";

  private AwkwardTables() {}

  /** Gives the catalog's file. */
  static Path write(Path folder) throws IOException {
    Path catalog = folder.resolve("analytics-warehouse-production-eu-west-1.db");
    try (TestLake lake = new TestLake(Places.specFor(catalog.toString(), Map.of()))) {
      lake.create(
          "empty", new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get())));
      Table broken = Orders.create(lake);
      Files.write(
          Locations.toPath(broken.currentSnapshot().dataManifests(broken.io()).get(0).path()),
          new byte[10]);
      lake.create("lost", broken.schema());
      Files.delete(Locations.toPath(lake.open("lost").metadata().metadataFileLocation()));
      fill(
          lake,
          LONG,
          LONG_COLUMN,
          "name_of_the_regional_warehouse_that_fulfilled_the_order",
          "Rotterdam Maasvlakte distribution centre, hall 12, north gate");
      fill(lake, CHINESE, "下单时间", "收货城市", "内蒙古自治区呼和浩特市");
      ((ViewCatalog) lake.connection().writableCatalog())
          .buildView(TableIdentifier.of("db", LONG_VIEW))
          .withSchema(
              new Schema(
                  Types.NestedField.optional(1, LONG_COLUMN, Types.TimestampType.withoutZone())))
          .withDefaultNamespace(Namespace.of("db"))
          .withProperty(
              "comment",
              "What finance reads every Monday morning, before the weekly meeting about the carriers")
          .withQuery(OpenView.DIALECT, "SELECT " + LONG_COLUMN + " FROM " + LONG)
          .create();
    }
    return catalog;
  }

  private static void fill(TestLake lake, String name, String time, String place, String value) {
    Schema schema =
        new Schema(
            Types.NestedField.required(1, "id", Types.IntegerType.get()),
            Types.NestedField.optional(2, time, Types.TimestampType.withoutZone(), value),
            Types.NestedField.optional(3, place, Types.StringType.get()));
    Table table =
        lake.create(
            name,
            schema,
            PartitionSpec.builderFor(schema).day(time).truncate(place, 8).build(),
            "owner." + place,
            value);
    table.replaceSortOrder().asc(place).desc(time).commit();
    for (int day = 1; day <= 3; day++) {
      TestLake.append(table, TestLake.row(day, LocalDateTime.of(2025, 11, day, 9, 0), value));
    }
    table.manageSnapshots().createBranch(name + "_backfill").commit();
  }
}
