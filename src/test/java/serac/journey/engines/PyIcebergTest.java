package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.demo.DemoLake;
import serac.core.settings.Home;
import serac.core.testing.TestLake;
import serac.core.workbench.Workbench;

@NeedsEngines
class PyIcebergTest {
  @TempDir Path folder;

  @Test
  void pyIcebergReadsTheBuiltInLakeAndSeracReadsWhatItAppends() {
    Workbench workbench = new Workbench(Home.under(folder));
    DemoLake.write(workbench, workbench.home().lake(), Progress.none());
    PyIceberg python = new PyIceberg(workbench.home().lake());
    try (TestLake lake = new TestLake(workbench.builtInLake())) {
      lake.sql(
          """
          CREATE TABLE db.t (id bigint, name string, ts timestamp) PARTITIONED BY (id) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
          INSERT INTO db.t VALUES (1, '张三', TIMESTAMP '2022-02-28 09:15:30'), (1, 'Bo', TIMESTAMP '2022-02-28 09:20:00');
          ALTER TABLE db.t RENAME COLUMN name TO who;
          DELETE FROM db.t WHERE who = 'Bo'""");

      assertThat(python.evaluate("catalog.load_table('db.t').scan().to_arrow()"))
          .containsExactly(row(1L, "张三", "2022-02-28 09:15:30"));
      assertThat(
              python.evaluate("[[catalog.load_table('shop.orders').scan().to_arrow().num_rows]]"))
          .isEqualTo(lake.sql("SELECT count(*) FROM shop.orders"));

      python.evaluate(
          "catalog.load_table('db.t').append(pyarrow.Table.from_pylist([{'id': 3, 'who': 'Cy'}], catalog.load_table('db.t').schema().as_arrow()))");

      assertThat(lake.sql("SELECT id, who FROM db.t ORDER BY id"))
          .containsExactly(row(1L, "张三"), row(3L, "Cy"));
    }
  }
}
