package serac.core.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.change.layout.PartitionSample;
import serac.core.table.history.Retention;
import serac.core.table.layout.LayoutText;
import serac.core.testing.Folders;
import serac.core.testing.TestLake;

class EvolutionTest {
  @TempDir Path folder;
  private TestLake lake;

  @BeforeEach
  void createTable() {
    lake = TestLake.sqlite(folder);
    lake.sql(
        "CREATE TABLE db.t (id int NOT NULL, price float, country string, who struct<name: string, age: int>, tags array<int>, scores map<int, float>) PARTITIONED BY (country)");
    TestLake.append(table(), row(1, 1.5f, "CN", row("li", 30), List.of(7), Map.of(3, 0.5f)));
  }

  @AfterEach
  void close() {
    lake.close();
  }

  private Table table() {
    return lake.library("t");
  }

  private void alter(String clauses) {
    lake.sql("ALTER TABLE db.t " + clauses);
  }

  private Review review(String clauses) {
    return lake.review("ALTER TABLE db.t " + clauses).review();
  }

  @Test
  void severalEditsMakeOneCommitAndTouchNoDataFile() {
    Map<String, Long> data = Folders.contents(folder.resolve("warehouse/db/t/data"));
    int versions = lake.open("t").metadata().previousFiles().size();
    alter(
        "RENAME COLUMN who.name TO full_name, ADD COLUMN who.email string AFTER full_name, ALTER COLUMN ID TYPE bigint, ALTER COLUMN price FIRST, DROP COLUMN who.age");
    assertThat(lake.open("t").metadata().previousFiles()).hasSize(versions + 1);
    assertThat(table().schemas()).hasSize(2);
    assertThat(Folders.contents(folder.resolve("warehouse/db/t/data"))).isEqualTo(data);
    assertThat(lake.sql("SELECT id, who.full_name, who.email FROM db.t"))
        .containsExactly(row(1L, "li", null));
    assertThat(table().schema().columns().get(0).name()).isEqualTo("price");
  }

  @Test
  void elementsValuesAndKeysWiden() {
    alter(
        "ALTER COLUMN tags.element TYPE bigint, ALTER COLUMN scores.key TYPE bigint, ALTER COLUMN scores.value TYPE double");
    assertThat(lake.sql("SELECT tags, scores FROM db.t"))
        .containsExactly(row(List.of(7L), Map.of(3L, 0.5)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ALTER COLUMN id TYPE string              | only widens int to long
      ALTER COLUMN id TYPE bigint, ALTER COLUMN id TYPE int | could lose precision
      DROP COLUMN country                      | partitioned by it
      DROP COLUMN nope                         | no column nope
      DROP COLUMN scores.key                   | can only be widened
      RENAME COLUMN tags.element TO x          | fixed part of its list
      RENAME COLUMN price TO ID                | already is a column id
      ADD COLUMN n int NOT NULL                | existing rows have no value
      ADD COLUMN n int DEFAULT 3               | need format version 3
      ADD COLUMN id.x int                      | Only a struct
      ALTER COLUMN price SET NOT NULL          | may hold NULL
      ADD PARTITION FIELD hour(country)        | It takes a timestamp
      ADD PARTITION FIELD bucket(0, id)        | 1 or more
      ADD PARTITION FIELD country              | already partitioned
      DROP PARTITION FIELD day(id)             | It is partitioned by country
      WRITE ORDERED BY tags.element            | outside any list or map
      SET TBLPROPERTIES ('format-version'='1') | cannot be downgraded
      SET TBLPROPERTIES ('format-version'='4') | from 1 to 3
      SET TBLPROPERTIES ('write.target-file-size-bytes'='128MB') | without a unit
      SET TBLPROPERTIES ('write.format.default'='csv') | parquet, orc or avro
      SET TBLPROPERTIES ('write.merge.mode'='mor') | copy-on-write or merge-on-read
      DROP BRANCH main                         | the table itself
      CREATE TAG x AS OF VERSION 5             | no snapshot 5
      CREATE TAG x RETAIN 0 DAYS               | greater than 0
      """)
  void aRefusalSaysWhy(String clauses, String reason) {
    assertThatThrownBy(() -> alter(clauses))
        .isInstanceOf(SeracException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aRestoredColumnHasItsOldValuesAndPlace() {
    alter("DROP COLUMN price, DROP COLUMN who.name");
    TestLake.append(table(), row(2, "US"));
    assertThat(review("RESTORE COLUMN price").consequences())
        .anyMatch(text -> text.startsWith("1 of 2 live data files still holds"));
    alter("RESTORE COLUMN price, RESTORE COLUMN who.name");
    assertThat(lake.sql("SELECT price, who.name FROM db.t ORDER BY id"))
        .containsExactly(row(1.5f, "li"), row(null, null));
    assertThat(table().schema().columns().get(1).name()).isEqualTo("price");
  }

  @Test
  void columnsThatAreDroppedAndRestoredInTurnKeepTheirOrder() {
    lake.sql("CREATE TABLE db.turns (a int, b int, c int)");
    for (String column : List.of("b", "c", "a", "c")) {
      lake.sql(
          "ALTER TABLE db.turns DROP COLUMN %1$s; ALTER TABLE db.turns RESTORE COLUMN %1$s"
              .formatted(column));
      assertThat(lake.library("turns").schema().columns())
          .extracting(field -> field.name())
          .containsExactly("a", "b", "c");
    }
  }

  @Test
  void aColumnThatWasRenamedAndRenamedBackIsRestoredByItsLastName() {
    lake.sql(
        """
        CREATE TABLE db.back AS SELECT 1 AS a, 2 AS b;
        ALTER TABLE db.back RENAME COLUMN b TO c;
        ALTER TABLE db.back RENAME COLUMN c TO b;
        ALTER TABLE db.back DROP COLUMN b;
        ALTER TABLE db.back RESTORE COLUMN b""");
    assertThat(lake.sql("SELECT a, b FROM db.back")).containsExactly(row(1, 2));
  }

  @Test
  void orcFilesAreStillReadOnceSpatialColumnsAreAdded() {
    lake.sql(
        "CREATE TABLE db.orc TBLPROPERTIES ('format-version' = '3', 'write.format.default' = 'orc') AS SELECT 1 AS id");
    String add = "ALTER TABLE db.orc ADD COLUMNS (g geometry, l list<geography>)";
    assertThat(lake.review(add).review().warnings()).anyMatch(text -> text.contains("ORC"));
    lake.sql(add);
    assertThat(lake.sql("FROM db.orc")).containsExactly(row(1, null, null));
  }

  @Test
  void aRequiredColumnIsRestoredOnlyIfNothingWasWrittenWithoutIt() {
    alter("DROP COLUMN id");
    alter("RESTORE COLUMN id");
    alter("DROP COLUMN id");
    TestLake.append(table(), row(2f, "US"));
    assertThatThrownBy(() -> alter("RESTORE COLUMN id"))
        .hasMessageContaining("has been written to without it");
  }

  @Test
  void defaultsFillExistingRowsOnVersionThree() {
    alter(
        "SET TBLPROPERTIES ('format-version' = '3'), ADD COLUMN d decimal(5,2) NOT NULL DEFAULT 1.5, ADD COLUMN at_time timestamp DEFAULT TIMESTAMP '2020-01-02 03:04:05'");
    assertThat(lake.sql("SELECT d, at_time FROM db.t"))
        .containsExactly(row(new BigDecimal("1.50"), LocalDateTime.of(2020, 1, 2, 3, 4, 5)));
    assertThatThrownBy(() -> alter("ALTER COLUMN d SET DEFAULT 1234.5"))
        .hasMessageContaining("not a value of the type");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void partitionEditsMakeOneNewSpec(String version) {
    lake.sql(
        "CREATE TABLE db.p (id int, country string) PARTITIONED BY (country) TBLPROPERTIES ('format-version' = '"
            + version
            + "')");
    TestLake.append(lake.library("p"), row(1, "CN"));
    String statement =
        "ALTER TABLE db.p ADD PARTITION FIELD bucket(10, id), DROP PARTITION FIELD country";
    assertThat(lake.review(statement).review().consequences())
        .contains("1 existing file keeps spec 0; nothing is rewritten.");
    lake.sql(statement);
    assertThat(lake.library("p").specs()).hasSize(2);
    assertThat(LayoutText.fields(lake.open("p").metadata(), lake.library("p").spec()))
        .containsExactly("bucket(10, id)");
  }

  @Test
  void aSampleShowsHowASpecWouldSplitRows() {
    TestLake.append(
        table(), row(2, 1f, "US"), row(3, 1f, "US"), row(4, 1f, "US"), row(5, 1f, "DE"));
    PartitionSample sample =
        PartitionSample.of(
            lake.open("t").current(),
            table().spec(),
            TestLake.WORKBENCH.planner(),
            Progress.none());
    assertThat(sample.partitions())
        .hasSize(3)
        .first()
        .extracting(PartitionSample.Share::partition, PartitionSample.Share::rows)
        .containsExactly("country=US", 3L);
    assertThat(sample.skew()).isEqualTo(3);
  }

  @Test
  void branchesFastForwardCherryPickAndRollBack() {
    long first = table().currentSnapshot().snapshotId();
    alter("CREATE BRANCH test RETAIN 36 HOURS WITH SNAPSHOT RETENTION 5 SNAPSHOTS 90 MINUTES");
    assertThat(Retention.of(table().refs().get("test")).describe())
        .isEqualTo("kept 36 hours, at least 5 snapshots, snapshots kept 90 minutes");
    table()
        .newFastAppend()
        .appendFile(TestLake.write(table(), List.of(row(2, 1f, "US"))).get(0))
        .toBranch("test")
        .commit();
    lake.sql("CALL system.fast_forward('db.t', 'main', 'test')");
    assertThat(lake.sql("SELECT count(*) FROM db.t")).containsExactly(row(2L));
    lake.sql("CALL system.rollback_to_snapshot(table => 'db.t', snapshot_id => " + first + ")");
    TestLake.append(table(), row(3, 1f, "DE"));
    assertThatThrownBy(() -> lake.sql("CALL system.fast_forward('db.t', 'main', 'test')"))
        .hasMessageContaining("main has commits that test lacks");
    Map<String, Long> before = Folders.contents(folder);
    PendingChange pick =
        lake.review(
            "CALL system.cherrypick_snapshot('db.t', "
                + table().snapshot("test").snapshotId()
                + ")");
    assertThat(Folders.contents(folder)).isEqualTo(before);
    pick.commit(Progress.none());
    assertThat(lake.sql("SELECT id FROM db.t ORDER BY id")).containsExactly(row(1), row(2), row(3));
  }

  @Test
  void branchesOfAnEmptyTableShareARootOnMain() {
    lake.sql(
        "CREATE TABLE db.e (id int); ALTER TABLE db.e CREATE BRANCH a; ALTER TABLE db.e CREATE BRANCH b");
    assertThat(lake.library("e").refs()).containsOnlyKeys("main", "a", "b");
    assertThat(lake.library("e").snapshots()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ADD COLUMN x int FIRST",
        "DROP COLUMN id",
        "RENAME COLUMN who TO person, RENAME COLUMN person.age TO years",
        "ALTER COLUMN price COMMENT 'c' AFTER who",
        "SET IDENTIFIER FIELDS id",
        "REPLACE PARTITION FIELD country WITH truncate(1, country) AS c",
        "RENAME PARTITION FIELD country TO c",
        "WRITE ORDERED BY id DESC, price",
        "SET TBLPROPERTIES (a = 1, 'write.parquet.compression-codec' = 'gzip')",
        "UNSET TBLPROPERTIES ('write.parquet.compression-codec')",
        "CREATE TAG x RETAIN 1 DAY, RENAME TAG x TO y",
        "ALTER BRANCH main WITH SNAPSHOT RETENTION 2 DAYS"
      })
  void theLoggedUndoPutsThingsBack(String clauses) {
    TableMetadata before = lake.open("t").metadata();
    alter(clauses);
    assertThat(MetadataEdits.between(before, lake.open("t").metadata()).isEmpty()).isFalse();
    lake.sql(TestLake.WORKBENCH.commits().of(lake.open("t")).get(0).undo());
    assertThat(MetadataEdits.between(before, lake.open("t").metadata()).isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER COLUMN id TYPE bigint",
        "SET TBLPROPERTIES ('format-version' = '3')",
        "ALTER COLUMN id DROP NOT NULL"
      })
  void aChangeWithoutAnInverseSaysSo(String clauses) {
    assertThat(review(clauses).warnings()).contains("This change cannot be undone.");
  }
}
