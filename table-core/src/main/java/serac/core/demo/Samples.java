package serac.core.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;

/** Tiny tables that each show one idea. */
final class Samples {
  private static final String MAIN = SnapshotRef.MAIN_BRANCH;

  private Samples() {}

  /** A, B and C on main with tag1 at B; D and E on archive, from B; F and G on test, from C. */
  static void history(Catalog catalog, TableIdentifier name) {
    Table table =
        catalog.createTable(
            name,
            new Schema(
                optional(1, "id", Types.IntegerType.get()),
                optional(2, "commit_name", Types.StringType.get())));
    DemoTable demo = new DemoTable(table);
    commit(demo, MAIN, 'A', 70);
    commit(demo, MAIN, 'B', 52);
    long b = table.currentSnapshot().snapshotId();
    commit(demo, MAIN, 'C', 30);
    table
        .manageSnapshots()
        .createTag("tag1", b)
        .setMaxRefAgeMs("tag1", Duration.ofDays(7).toMillis())
        .createBranch("archive", b)
        .createBranch("test", table.currentSnapshot().snapshotId())
        .setMinSnapshotsToKeep("test", 5)
        .commit();
    commit(demo, "archive", 'D', 26);
    commit(demo, "archive", 'E', 8);
    commit(demo, "test", 'F', 3);
    commit(demo, "test", 'G', 2);
    demo.finish("Three branches and a tag. Each row names the commit that added it.");
  }

  private static void commit(DemoTable demo, String branch, char letter, int hoursAgo) {
    int first = (letter - 'A') * 3 + 1;
    demo.append(
        branch,
        Instant.now().minus(Duration.ofHours(hoursAgo)),
        "Commit " + letter,
        IntStream.range(first, first + 3)
            .mapToObj(id -> List.of(id, String.valueOf(letter)))
            .toList());
  }

  static void partitionTest(Catalog catalog, TableIdentifier name) {
    Schema schema =
        new Schema(
            optional(1, "user_name", Types.StringType.get()),
            optional(2, "order_time", Types.TimestampType.withoutZone()));
    DemoTable demo =
        new DemoTable(
            catalog.createTable(
                name, schema, PartitionSpec.builderFor(schema).hour("order_time").build()));
    List<String> users = List.of("zhang_san", "li_si", "wang_wu");
    LocalDateTime first = LocalDateTime.of(2022, 2, 28, 6, 15, 30);
    demo.append(
        MAIN,
        Instant.parse("2022-02-28T14:00:00Z"),
        "Morning orders",
        IntStream.range(0, 21)
            .mapToObj(i -> List.of(users.get(i % 3), first.plusMinutes(20L * i)))
            .toList());
    demo.finish("Hidden partitioning: filter on order_time, and only that hour's files are read.");
  }
}
