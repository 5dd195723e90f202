package serac.core.table.condition;

import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.PartitionField;
import serac.core.Progress;
import serac.core.table.TableState;
import serac.core.table.files.ColumnStatistics;
import serac.core.table.files.FileEntry;
import serac.core.table.files.ManifestEntries;

/** A condition worth trying on a table, made from the values that one of its files holds. */
public record ExampleCondition(String sql, Shows shows) {
  /** What the example is there to show. */
  public enum Shows {
    PARTITIONS,
    COLUMN_BOUNDS,
    NO_PRUNING
  }

  /** Up to four examples; none for a table without files or bounds. */
  public static List<ExampleCondition> of(TableState state, Progress progress) {
    Optional<FileEntry> sample =
        state.manifests().stream()
            .filter(
                manifest ->
                    manifest.content() == ManifestContent.DATA
                        && (manifest.hasAddedFiles() || manifest.hasExistingFiles()))
            .limit(1)
            .flatMap(manifest -> ManifestEntries.list(state.table(), manifest, progress).stream())
            .findFirst();
    if (sample.isEmpty()) {
      return List.of();
    }
    Set<Integer> sources =
        state.table().metadata().spec(sample.get().manifest().partitionSpecId()).fields().stream()
            .filter(field -> !field.transform().isVoid())
            .map(PartitionField::sourceId)
            .collect(Collectors.toSet());
    Set<String> nameable =
        Conditions.columns(state.schema()).stream()
            .filter(column -> column.type().isPrimitiveType())
            .map(column -> column.path().toSql())
            .collect(Collectors.toSet());
    List<ColumnStatistics> bounded =
        ManifestEntries.statistics(state, sample.get(), progress).stream()
            .filter(
                column ->
                    !column.dropped()
                        && nameable.contains(column.name())
                        && column.lower() != null
                        && !(column.lower() instanceof byte[]))
            .toList();
    return Stream.of(
            bounded.stream()
                .filter(column -> sources.contains(column.fieldId()))
                .limit(2)
                .map(column -> new ExampleCondition(within(column), Shows.PARTITIONS)),
            bounded.stream()
                .filter(column -> !sources.contains(column.fieldId()))
                .limit(1)
                .map(column -> new ExampleCondition(within(column), Shows.COLUMN_BOUNDS)),
            bounded.stream()
                .filter(column -> column.lower() instanceof String)
                .limit(1)
                .map(
                    column ->
                        new ExampleCondition(
                            "length(" + column.name() + ") > 5", Shows.NO_PRUNING)))
        .flatMap(examples -> examples)
        .toList();
  }

  private static String within(ColumnStatistics column) {
    Object lower = Objects.requireNonNull(column.lower());
    return column.name() + (lower instanceof Temporal ? " >= " : " = ") + Conditions.literal(lower);
  }
}
