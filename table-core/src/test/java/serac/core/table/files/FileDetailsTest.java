package serac.core.table.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static serac.core.testing.TestLake.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.table.OpenTable;
import serac.core.table.TableState;
import serac.core.testing.TestLake;

class FileDetailsTest {
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "price", Types.FloatType.get()),
          Types.NestedField.optional(3, "day", Types.DateType.get()));
  private static final LocalDate DAY = LocalDate.of(2022, 2, 28);

  @TempDir Path folder;
  private TestLake lake;
  private Table table;

  @BeforeEach
  void createTable() {
    lake = TestLake.warehouse(folder);
    table = lake.create("t", SCHEMA);
    TestLake.append(table, row(1, 0.1f, DAY), row(7, 2.5f, null));
  }

  @AfterEach
  void close() {
    lake.close();
  }

  private static FileEntry firstFile(TableState state) {
    return ManifestEntries.list(state.table(), state.manifests().get(0), Progress.none()).get(0);
  }

  @Test
  void boundsFollowFieldIdsThroughRenamesPromotionsAndDrops() {
    table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .updateColumn("price", Types.DoubleType.get())
        .renameColumn("price", "cost")
        .deleteColumn("day")
        .commit();
    TableState state = lake.open("t").current();
    assertThat(ManifestEntries.statistics(state, firstFile(state), Progress.none()))
        .extracting(
            ColumnStatistics::name,
            ColumnStatistics::dropped,
            ColumnStatistics::lower,
            ColumnStatistics::upper,
            ColumnStatistics::nulls)
        .containsExactly(
            tuple("id", false, 1L, 7L, 0L),
            tuple("cost", false, 0.1f, 2.5f, 0L),
            tuple("day", true, DAY, DAY, 1L));
  }

  @Test
  void rowGroupsComeFromTheFooterAndATruncatedFileIsNamed() throws IOException {
    OpenTable open = lake.open("t");
    String location = firstFile(open.current()).location();
    List<RowGroup> groups = RowGroup.read(open, location);
    assertThat(groups).extracting(RowGroup::rows).containsExactly(2L);
    assertThat(groups.get(0).chunks())
        .extracting(RowGroup.Chunk::max)
        .containsExactly("7", "2.5", "2022-02-28");

    Path file = open.files().localPath(location).orElseThrow();
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
    assertThatThrownBy(() -> RowGroup.read(open, location))
        .hasMessageContainingAll(location, "truncated");
  }

  @Test
  void earlierMetadataVersionsAreNewestFirst() {
    table.updateProperties().set("owner", "sales").commit();
    OpenTable open = lake.open("t");
    List<MetadataVersion> versions = MetadataVersion.of(open);
    assertThat(versions).extracting(MetadataVersion::current).containsExactly(true, false, false);
    assertThat(versions.get(0).lines(open)).anyMatch(line -> line.contains("\"owner\": \"sales\""));
    assertThat(versions.get(1).lines(open)).noneMatch(line -> line.contains("sales"));
  }
}
