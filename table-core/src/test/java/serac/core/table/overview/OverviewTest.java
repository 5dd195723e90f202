package serac.core.table.overview;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.table.At;
import serac.core.table.OpenTable;
import serac.core.table.TableState;
import serac.core.testing.TestLake;

class OverviewTest {
  private static final Schema SCHEMA =
      new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get()));
  @TempDir Path folder;

  @Test
  void growthFollowsTheChosenAncestryOnly() {
    try (TestLake lake = TestLake.warehouse(folder)) {
      Table table = lake.create("t", SCHEMA);
      assertThat(Growth.of(lake.open("t").current()).points()).isEmpty();
      TestLake.append(table, row(1));
      long first = table.currentSnapshot().snapshotId();
      TestLake.append(table, row(2), row(3), row(4));
      table.manageSnapshots().createTag("old", table.currentSnapshot().snapshotId()).commit();
      table.manageSnapshots().rollbackTo(first).commit();
      TestLake.append(table, row(5));
      TestLake.append(table, row(6));

      OpenTable open = lake.open("t");
      assertThat(Growth.of(open.current()).points())
          .extracting(Growth.Point::rows)
          .containsExactly(1L, 2L, 3L);
      assertThat(Growth.of(open.current()).thinned(2))
          .extracting(Growth.Point::rows)
          .containsExactly(1L, 3L);
      assertThat(Growth.of(open.at(new At.Ref("old"))).points())
          .extracting(Growth.Point::rows)
          .containsExactly(1L, 4L);
    }
  }

  @Test
  void totalsAreCountedWhenTheWriterRecordedNone() {
    try (TestLake lake = TestLake.warehouse(folder)) {
      Table table = lake.create("t", SCHEMA);
      long bytes = TestLake.append(table, row(1), row(2)).get(0).fileSizeInBytes();
      TableState state = lake.open("t").current();
      assertThat(TableTotals.of(state, Progress.none()))
          .isEqualTo(new TableTotals(2, bytes, 1, 0, false));

      Snapshot bare =
          SnapshotParser.fromJson(
              SnapshotParser.toJson(table.currentSnapshot()).replace("total-", "other-"));
      TableState unrecorded = new TableState(state.table(), At.MAIN, Optional.of(bare), SCHEMA);
      assertThat(TableTotals.of(unrecorded, Progress.none()))
          .isEqualTo(new TableTotals(2, bytes, 1, 0, true));
      assertThat(Growth.of(unrecorded).unrecorded()).isEqualTo(1);
    }
  }
}
