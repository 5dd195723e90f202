package serac.core.demo;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import serac.core.table.OpenTable;
import serac.core.tune.Workloads;

/**
 * Taxi rides, loaded a few hours at a time and never tidied: a table for maintenance and for
 * trials.
 */
final class Rides {
  private static final int LOADS = 32;
  private static final int RIDES_PER_LOAD = 1200;
  private static final Duration BETWEEN_LOADS = Duration.ofHours(8);

  private Rides() {}

  static void write(Catalog catalog, TableIdentifier name) {
    Schema schema =
        new Schema(
            Types.NestedField.required(1, "ride_id", Types.LongType.get()),
            Types.NestedField.required(2, "started_at", Types.TimestampType.withoutZone()),
            Types.NestedField.optional(3, "latitude", Types.DoubleType.get(), "Of the pick-up"),
            Types.NestedField.optional(4, "longitude", Types.DoubleType.get(), "Of the pick-up"),
            Types.NestedField.optional(5, "rider_id", Types.IntegerType.get()),
            Types.NestedField.optional(6, "fare", Types.DecimalType.of(7, 2)));
    Table table = catalog.createTable(name, schema);
    DemoTable demo = new DemoTable(table);
    Random random = new Random(6);
    Instant first =
        Instant.now().truncatedTo(ChronoUnit.HOURS).minus(BETWEEN_LOADS.multipliedBy(LOADS));
    for (int load = 0; load < LOADS; load++) {
      Instant from = first.plus(BETWEEN_LOADS.multipliedBy(load));
      List<List<Object>> rows = new ArrayList<>();
      for (int i = 0; i < RIDES_PER_LOAD; i++) {
        rows.add(
            List.of(
                1L + (long) load * RIDES_PER_LOAD + i,
                LocalDateTime.ofInstant(
                    from.plus(BETWEEN_LOADS.dividedBy(RIDES_PER_LOAD).multipliedBy(i)),
                    ZoneOffset.UTC),
                Math.rint(312_300 + 600 * random.nextGaussian()) / 10_000,
                Math.rint(1_214_700 + 800 * random.nextGaussian()) / 10_000,
                1 + random.nextInt(20_000),
                BigDecimal.valueOf(1400 + random.nextInt(9000), 2)));
      }
      demo.append(SnapshotRef.MAIN_BRANCH, from.plus(BETWEEN_LOADS), "Load " + (load + 1), rows);
      if (load == LOADS / 4) {
        table.manageSnapshots().createTag("audited", table.currentSnapshot().snapshotId()).commit();
      }
    }
    demo.finish(
        "Taxi rides in many small files. Run the health check, then try a z-order on the Tune page.");
  }

  /** What people ask of it. */
  static void recordWorkload(Workloads workloads, OpenTable table) {
    Stream.of(
            "ride_id BETWEEN 20000 AND 20500",
            "rider_id = 4711",
            "longitude BETWEEN 121.490 AND 121.494",
            "latitude BETWEEN 31.240 AND 31.243")
        .forEach(filter -> workloads.record(table, filter));
  }
}
