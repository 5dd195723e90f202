package serac.journey.engines;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * What two engines must agree on after the same change. Snapshots go by their place in the table's
 * history, since their ids are random.
 */
record TableShape(
    int formatVersion,
    String schema,
    Set<Integer> identifierFields,
    List<String> spec,
    String sortOrder,
    Map<String, String> properties,
    Map<String, String> refs,
    List<String> history) {

  static TableShape of(TableMetadata table) {
    List<Long> ids = snapshotIds(table);
    Map<String, String> properties = new TreeMap<>(table.properties());
    // Spark records the operating system's user.
    properties.remove("owner");
    Map<String, String> refs = new TreeMap<>();
    table
        .refs()
        .forEach(
            (name, ref) ->
                refs.put(
                    name,
                    "%s at %d, ref age %s, snapshot age %s, snapshots %s"
                        .formatted(
                            ref.isBranch() ? "branch" : "tag",
                            ids.indexOf(ref.snapshotId()),
                            ref.maxRefAgeMs(),
                            ref.maxSnapshotAgeMs(),
                            ref.minSnapshotsToKeep())));
    return new TableShape(
        table.formatVersion(),
        table.schema().asStruct().toString(),
        table.schema().identifierFieldIds(),
        table.spec().fields().stream().map(PartitionField::toString).toList(),
        table.sortOrder().toString(),
        properties,
        refs,
        ids.stream()
            .map(table::snapshot)
            .map(each -> "child of " + ids.indexOf(each.parentId()))
            .toList());
  }

  /** Oldest first. */
  static List<Long> snapshotIds(TableMetadata table) {
    return table.snapshots().stream()
        .sorted(Comparator.comparingLong(Snapshot::timestampMillis))
        .map(Snapshot::snapshotId)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
