package serac.core.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.filter.Filter;
import serac.core.scan.Scan;
import serac.core.table.TableState;
import serac.core.testing.TestLake;

class RowEstimateTest {
  @TempDir Path folder;
  private TestLake lake;

  @BeforeEach
  void open() {
    lake = TestLake.sqlite(folder);
  }

  @AfterEach
  void close() {
    lake.close();
  }

  @Test
  void estimatesAreNearTheRealCounts() {
    lake.sql(
        "CREATE TABLE db.t (id int, part int, name string, who struct<age: int>) PARTITIONED BY (part)");
    TestLake.append(
        lake.library("t"),
        IntStream.range(0, 2000)
            .mapToObj(id -> row(id, id < 1500 ? 0 : 1, id % 5 == 0 ? null : "n" + id % 7))
            .toArray(List<?>[]::new));
    lake.sql("ANALYZE TABLE db.t");
    TableState state = lake.open("t").current();
    TableStatistics statistics = new TableStatistics(state);
    Function<String, OptionalLong> estimate =
        where ->
            RowEstimate.of(
                statistics,
                Filter.parse(where, state.schema(), ZoneOffset.UTC, TestLake.WORKBENCH.engine()));
    for (String where :
        List.of(
            "part = 1",
            "id = 7",
            "id = 9999",
            "id BETWEEN 100 AND 299",
            "name IS NULL",
            "name IN ('n1', 'n2') AND id >= 1000",
            "name = 'n3' OR id < 500",
            "name <> 'n1'")) {
      long real = (Long) lake.sql("SELECT count(*) FROM db.t WHERE " + where).get(0).get(0);
      assertThat(estimate.apply(where).orElseThrow())
          .as(where)
          .isBetween(real - real / 20, real + real / 20);
    }
    assertThat(estimate.apply("who.age = 3")).isEmpty();
    assertThat(estimate.apply("id % 2 = 0")).isEmpty();
  }

  @Test
  void aValueIsNotExpectedInEverySmallPartition() {
    lake.sql(
        "CREATE TABLE db.t (id int, part int) PARTITIONED BY (part); INSERT INTO db.t SELECT i // 2, i % 20 FROM range(2000) r(i); ANALYZE TABLE db.t");
    Scan scan =
        TestLake.WORKBENCH.planner().scan(lake.open("t").current(), "id = 500", Progress.none());
    assertThat(RowEstimate.of(new TableStatistics(scan.state()), scan.filter())).hasValue(2);
    assertThat(RowEstimate.count(scan, TestLake.WORKBENCH.queries(), Progress.none())).isEqualTo(2);
  }
}
