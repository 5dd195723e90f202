package serac.core.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.io.CloseableIterable;

/** Reads what Serac wrote with Iceberg's own reader. */
public final class LibraryRows {
  private LibraryRows() {}

  public static List<String> of(Table table) {
    return of(table, "main", table.schema());
  }

  /** Each row as its values with bars between, sorted. */
  public static List<String> of(Table table, String ref, Schema projection) {
    List<String> rows = new ArrayList<>();
    if (table.snapshot(ref) == null) {
      return rows;
    }
    try (CloseableIterable<org.apache.iceberg.data.Record> records =
        IcebergGenerics.read(table)
            .useSnapshot(table.snapshot(ref).snapshotId())
            .project(projection)
            .build()) {
      records.forEach(
          row ->
              rows.add(
                  IntStream.range(0, projection.columns().size())
                      .mapToObj(i -> String.valueOf(row.get(i)))
                      .collect(Collectors.joining("|"))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Collections.sort(rows);
    return rows;
  }

  public static List<FileScanTask> tasks(Table table) {
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned = table.newScan().planFiles()) {
      planned.forEach(tasks::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tasks;
  }

  public static List<Path> filesIn(Path folder) {
    try (Stream<Path> paths = java.nio.file.Files.walk(folder)) {
      return paths.filter(java.nio.file.Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
