package serac.core.statistics;

import static java.util.Objects.requireNonNull;
import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.puffin.PuffinWriter;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;
import serac.core.index.FieldValues;
import serac.core.scan.Cursor;
import serac.core.scan.LiveFile;
import serac.core.scan.TableReader;
import serac.core.scan.Totals;

/**
 * Reads what has changed since the last analysis, and unites its sketches with those that still
 * hold.
 */
final class Analysis {
  /** The summary, and a table-wide tally for each of its columns. */
  record Result(Summary summary, List<Tally> tallies) {}

  private record Read(LiveFile file, List<Summary.Column> columns) {}

  private record Counted(long rows, Map<Summary.Column, Tally> tallies) {}

  private final TableReader reader;
  private final List<Summary.Column> columns;
  private final List<Summary.Column> earlierColumns;
  private final List<Summary.Column> newColumns;
  private final List<PartitionWork> partitions;

  Analysis(
      TableReader reader,
      List<Summary.Column> columns,
      List<Summary.Column> earlierColumns,
      List<PartitionWork> partitions) {
    this.reader = reader;
    this.columns = columns;
    this.earlierColumns = earlierColumns;
    this.partitions = partitions;
    this.newColumns = columns.stream().filter(column -> !earlierColumns.contains(column)).toList();
  }

  long partitionsToRead() {
    return partitions.stream().filter(partition -> !reads(partition).isEmpty()).count();
  }

  Totals toRead() {
    return reads().stream().map(read -> read.file().totals()).reduce(Totals.NONE, Totals::plus);
  }

  private List<Read> reads() {
    return partitions.stream().flatMap(partition -> reads(partition).stream()).toList();
  }

  /**
   * The added files first, and then the others if there are columns that the last analysis lacks.
   */
  private List<Read> reads(PartitionWork partition) {
    Set<LiveFile> added = Set.copyOf(partition.added());
    return Stream.concat(
            partition.added().stream().map(file -> new Read(file, columns)),
            partition.files().stream()
                .filter(file -> !newColumns.isEmpty() && !added.contains(file))
                .map(file -> new Read(file, newColumns)))
        .toList();
  }

  /**
   * Holds one partition's sketches at a time. {@code earlier} is there whenever a partition builds
   * on it.
   */
  Result run(@Nullable SketchFile earlier, PuffinWriter out, Progress progress) {
    Snapshot snapshot = reader.state().snapshot().orElseThrow();
    Map<Summary.Column, Tally> table = tallies(columns);
    List<Summary.Part> parts = new ArrayList<>();
    try (ReadAhead<Read, Counted> counts =
        new ReadAhead<>(
            reads(),
            tr("Analysing %s", reader.state().table().sqlName()),
            progress,
            read -> count(read, progress))) {
      for (PartitionWork partition : partitions) {
        progress.checkCancelled();
        Map<Summary.Column, Tally> tallies = tallies(columns);
        partition.earlier().ifPresent(part -> restore(part, requireNonNull(earlier), tallies));
        long rows = partition.earlier().map(Summary.Part::rows).orElse(0L);
        int reads = reads(partition).size();
        for (int i = 0; i < reads; i++) {
          Counted counted = counts.next();
          rows += i < partition.added().size() ? counted.rows() : 0;
          addAll(counted.tallies(), tallies);
        }
        tallies.forEach(
            (column, tally) ->
                out.add(
                    SketchFile.sketchBlob(
                        snapshot, partition.key(), column.fieldId(), tally.sketch())));
        addAll(tallies, table);
        parts.add(
            new Summary.Part(
                partition.key(),
                partition.text(),
                partition.fingerprint(),
                rows,
                figures(tallies)));
      }
    }
    Summary summary =
        new Summary(
            snapshot.snapshotId(),
            snapshot.sequenceNumber(),
            System.currentTimeMillis(),
            columns,
            parts.stream().mapToLong(Summary.Part::rows).sum(),
            figures(table),
            parts);
    out.add(SketchFile.summaryBlob(snapshot, summary));
    return new Result(summary, List.copyOf(table.values()));
  }

  private void restore(Summary.Part part, SketchFile earlier, Map<Summary.Column, Tally> into) {
    for (int i = 0; i < earlierColumns.size(); i++) {
      Tally tally = into.get(earlierColumns.get(i));
      if (tally != null) {
        tally.add(
            part.columns().get(i), earlier.sketch(part.key(), earlierColumns.get(i).fieldId()));
      }
    }
  }

  private Counted count(Read read, Progress progress) {
    FieldValues values =
        new FieldValues(
            reader.state().schema(), read.columns().stream().map(Summary.Column::fieldId).toList());
    Map<Summary.Column, Tally> tallies = tallies(read.columns());
    List<Tally> inOrder = List.copyOf(tallies.values());
    long rows = 0;
    try (Cursor<Record> records = reader.records(read.file(), values.projection())) {
      for (Record record = records.next(); record != null; record = records.next()) {
        progress.checkCancelled();
        rows++;
        for (int i = 0; i < inOrder.size(); i++) {
          inOrder.get(i).add(values.get(record, i));
        }
      }
    }
    return new Counted(rows, tallies);
  }

  private static void addAll(Map<Summary.Column, Tally> some, Map<Summary.Column, Tally> into) {
    some.forEach((column, tally) -> requireNonNull(into.get(column)).add(tally));
  }

  private static Map<Summary.Column, Tally> tallies(List<Summary.Column> columns) {
    Map<Summary.Column, Tally> tallies = new LinkedHashMap<>();
    columns.forEach(column -> tallies.put(column, new Tally(column.primitive())));
    return tallies;
  }

  private static List<Summary.Figures> figures(Map<Summary.Column, Tally> tallies) {
    return tallies.values().stream().map(Tally::figures).toList();
  }
}
