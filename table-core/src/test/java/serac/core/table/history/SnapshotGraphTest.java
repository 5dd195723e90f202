package serac.core.table.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static serac.core.testing.TestLake.append;
import static serac.core.testing.TestLake.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.table.At;
import serac.core.table.OpenTable;
import serac.core.table.files.FileEntry;
import serac.core.table.history.SnapshotGraph.Parent;
import serac.core.table.history.SnapshotGraph.Standing;
import serac.core.table.schema.SchemaDifference;
import serac.core.testing.TestLake;

class SnapshotGraphTest {
  private static final Schema SCHEMA =
      new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get()));

  @TempDir Path folder;
  private TestLake lake;
  private Table table;

  @BeforeEach
  void createTable() {
    lake = TestLake.sqlite(folder);
    table = lake.create("t", SCHEMA);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void eachBranchHasALaneThatJoinsItsParent() {
    long a = commit("main");
    long b = commit("main");
    table.manageSnapshots().createBranch("side", a).createTag("first", a).commit();
    long c = commit("side");
    long d = commit("main");

    assertThat(rows())
        .extracting(
            row -> row.snapshot().snapshotId(),
            SnapshotGraph.Row::lane,
            row -> row.arriving().toString(),
            row -> row.passing().toString(),
            SnapshotGraph.Row::refs)
        .containsExactly(
            tuple(d, 0, "{}", "{}", List.of("main")),
            tuple(c, 1, "{}", "{0}", List.of("side")),
            tuple(b, 0, "{0}", "{1}", List.of()),
            tuple(a, 0, "{0, 1}", "{}", List.of("first")));
  }

  @Test
  void aMergeLeadsDownToItsSourceEvenAfterTheBranchIsDropped() {
    commit("main");
    long side = commit("side");
    commit("main");
    table.newFastAppend().set(MergeRecord.KEY, new MergeRecord("side", side).toJson()).commit();
    table.newFastAppend().set(MergeRecord.KEY, "{\"version\": 99}").commit();
    table.manageSnapshots().removeBranch("side").commit();

    assertThat(rows())
        .extracting(
            SnapshotGraph.Row::lane,
            row -> row.mergeLane().orElse(-1),
            row -> row.arriving() + " " + row.passing(),
            SnapshotGraph.Row::standing)
        .containsExactly(
            tuple(0, -1, "{} {}", Standing.ON_REF),
            tuple(0, 1, "{0} {}", Standing.ON_REF),
            tuple(0, -1, "{0} {1}", Standing.ON_REF),
            tuple(1, -1, "{1} {0}", Standing.MERGED),
            tuple(0, -1, "{0, 1} {}", Standing.ON_REF));
  }

  @Test
  void theOrderInWhichSnapshotsAreStoredDoesNotMatter() {
    Random random = new Random(11);
    commit("main");
    for (int i = 0; i < 20; i++) {
      long source = commit("side" + random.nextInt(4));
      if (random.nextBoolean()) {
        table.newFastAppend().set(MergeRecord.KEY, new MergeRecord("s", source).toJson()).commit();
      }
    }
    table.manageSnapshots().removeBranch("side1").commit();
    ObjectNode json =
        JsonUtil.parse(
            TableMetadataParser.toJson(lake.open("t").metadata()), node -> (ObjectNode) node);
    List<JsonNode> snapshots = new ArrayList<>(json.get("snapshots").valueStream().toList());
    Collections.shuffle(snapshots, random);
    json.putArray("snapshots").addAll(snapshots);

    assertThat(SnapshotGraph.of(TableMetadataParser.fromJson(json)).rows()).isEqualTo(rows());
  }

  @Test
  void snapshotsThatNoRefLeadsToSayWhy() {
    long kept = commit("main");
    commit("main");
    table.manageSnapshots().rollbackTo(kept).commit();
    table.newFastAppend().set("wap.id", "1").stageOnly().commit();
    commit("dropped");
    table.manageSnapshots().removeBranch("dropped").commit();

    assertThat(rows())
        .extracting(SnapshotGraph.Row::standing)
        .containsExactly(
            Standing.UNREFERENCED, Standing.STAGED, Standing.ROLLED_BACK, Standing.ON_REF);
  }

  @Test
  void anExpiredParentLeavesAGapAndIsNoRollback() {
    commit("main");
    long middle = commit("main");
    commit("main");
    table.expireSnapshots().expireSnapshotId(middle).commit();

    assertThat(rows())
        .extracting(
            SnapshotGraph.Row::parent, SnapshotGraph.Row::standing, row -> row.arriving().isEmpty())
        .containsExactly(
            tuple(Parent.EXPIRED, Standing.ON_REF, true),
            tuple(Parent.NONE, Standing.UNREFERENCED, true));
  }

  @Test
  void aComparisonListsOnlyTheFilesThatDiffer() {
    DataFile removed = append(table, row(1)).get(0);
    append(table, row(2));
    long before = table.currentSnapshot().snapshotId();
    table.rewriteManifests().clusterBy(file -> 0).commit();
    table.newDelete().deleteFile(removed).commit();
    table.updateSchema().renameColumn("id", "key").commit();
    DataFile added = append(table, row(3), row(4)).get(0);

    OpenTable open = lake.open("t");
    SnapshotComparison comparison =
        SnapshotComparison.of(open.at(new At.SnapshotId(before)), open.current(), Progress.none());

    assertThat(comparison.added())
        .extracting(FileEntry::location)
        .containsExactly(added.location());
    assertThat(comparison.removed())
        .extracting(FileEntry::location)
        .containsExactly(removed.location());
    assertThat(comparison.after().rows() - comparison.before().rows()).isEqualTo(1);
    assertThat(comparison.schema())
        .extracting(SchemaDifference::kind)
        .containsExactly(SchemaDifference.Kind.RENAMED);
  }

  private long commit(String branch) {
    table.newFastAppend().toBranch(branch).commit();
    return table.snapshot(branch).snapshotId();
  }

  private List<SnapshotGraph.Row> rows() {
    return SnapshotGraph.of(lake.open("t").metadata()).rows();
  }
}
