package serac.core.table.overview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.catalog.Places;
import serac.core.table.OpenTable;
import serac.core.table.TableState;
import serac.core.table.files.FileEntry;
import serac.core.table.files.ManifestEntries;
import serac.core.table.files.MetadataVersion;
import serac.core.table.files.RowGroup;
import serac.core.testing.SharedFiles;

/** Tables that other engines wrote: every figure and file detail can be read, and they agree. */
class PublicTableFilesTest {
  @TestFactory
  Stream<DynamicTest> everyPublicTable() {
    List<String> folders = new ArrayList<>();
    for (JsonNode table : SharedFiles.json("tables/expected.json")) {
      if (!table.has("may_refuse")) {
        folders.add("tables/" + table.get("name").asText());
      }
    }
    SharedFiles.json("cases/cases.json")
        .forEach(each -> folders.add("cases/" + each.get("table").asText()));
    return folders.stream()
        .distinct()
        .map(folder -> DynamicTest.dynamicTest(folder, () -> check(SharedFiles.resolve(folder))));
  }

  private static void check(Path folder) {
    try (Connection connection = Connection.open(Places.specFor(folder.toString(), Map.of()))) {
      OpenTable table = OpenTable.load(connection, connection.onlyTable().orElseThrow());
      TableState state = table.current();
      assertThat(MetadataVersion.of(table).get(0).lines(table))
          .anyMatch(line -> line.contains("format-version"));
      for (ManifestFile manifest : state.manifests()) {
        ManifestEntries.list(table, manifest, Progress.none()).stream()
            .limit(2)
            .forEach(entry -> check(state, entry));
      }
      assertThat(TableTotals.of(state, Progress.none()))
          .usingRecursiveComparison()
          .comparingOnlyFields("rows", "dataFiles", "deleteFiles")
          .isEqualTo(TableTotals.count(state, Progress.none()));
    }
  }

  private static void check(TableState state, FileEntry entry) {
    if (entry.kind() == FileEntry.Kind.DATA && entry.file().format() == FileFormat.PARQUET) {
      assertThat(
              RowGroup.read(state.table(), entry.location()).stream()
                  .mapToLong(RowGroup::rows)
                  .sum())
          .isEqualTo(entry.rows());
    }
    if (state.table().identifier().name().equals("duckdb-bigquery")) {
      assertThatThrownBy(() -> ManifestEntries.statistics(state, entry, Progress.none()))
          .hasMessageContaining("stores column statistics in a form");
      return;
    }
    assertThat(ManifestEntries.statistics(state, entry, Progress.none()))
        .filteredOn(column -> column.lower() instanceof byte[])
        .allSatisfy(
            column -> assertThat(column.type()).matches("binary|fixed.*|variant|list<.*|map<.*|"));
  }
}
