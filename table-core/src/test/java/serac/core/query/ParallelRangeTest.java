package serac.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.engine.Engine;
import serac.core.engine.Scratch;
import serac.core.engine.Session;
import serac.core.testing.TestLake;

class ParallelRangeTest {
  private static final Engine ENGINE = TestLake.WORKBENCH.engine();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM range(1048577)",
        "FROM range(2097152) r(id)",
        "SELECT range.range FROM RANGE(-5, 2 * 600000)",
        "SELECT r.range, '张' FROM range(3, 7700010, 7) AS r",
        "FROM range(7700010, 3, -7)",
        "FROM generate_series(3, 7700010, 7)",
        "FROM generate_series(1100000, -1, -1)",
        "FROM generate_series(9223372036853675807, 9223372036854775807)",
        "FROM range(-9223372036854775807, -9223372036853675807)",
        "SELECT unnest([i, -i]) FROM range(1100000) r(i) WHERE if(i < 1100000, i % 9 = 0, error('past the end'))",
        "WITH n AS (FROM range(1100000)) SELECT range % 7 FROM n"
      })
  void givesTheRowsOfThePlainCallInOrder(String sql) {
    try (Scratch scratch = ENGINE.scratch();
        Session session = ENGINE.open(ZoneOffset.UTC, scratch, List.of())) {
      String parallel = ParallelRange.applyTo(sql, session, scratch, Progress.none());

      assertThat(parallel).contains("read_parquet");
      assertThat(stored(session, parallel)).isEqualTo(stored(session, sql));
    }
  }

  private static List<Object> stored(Session session, String sql) {
    session.execute("CREATE OR REPLACE TABLE t AS " + sql, Progress.none());
    return List.of(
        session.list("DESCRIBE t", Progress.none()),
        session.list("SELECT count(*), bit_xor(hash(rowid, t)) FROM t", Progress.none()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM range(1048576)",
        "FROM range(2000000, 0)",
        "FROM range(0, 2000000, -1)",
        "FROM range(0, 2000000, 0)",
        "FROM range(NULL)",
        "FROM range(1000000000000)",
        "FROM range(-9000000000000000000, 9000000000000000000, 9000000000000)",
        "FROM range(TIMESTAMP '2000-01-01', TIMESTAMP '2020-01-01', INTERVAL 1 MINUTE)",
        "FROM range(2000000) WITH ORDINALITY",
        "FROM range(2) a(n), range(2000000 + n)",
        "SELECT list(range) FROM range(2000000)",
        "SELECT missing FROM range(2000000)",
        "SELECT range(2000000)"
      })
  void leavesOtherQueriesAsTheyAre(String sql) {
    try (Scratch scratch = ENGINE.scratch();
        Session session = ENGINE.open(ZoneOffset.UTC, scratch, List.of())) {
      assertThat(ParallelRange.applyTo(sql, session, scratch, Progress.none())).isEqualTo(sql);
    }
  }

  @Test
  void aTableOfALongRangeHasItsRowsInOrder(@TempDir Path folder) {
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql("CREATE TABLE db.t AS FROM range(1200000) r(id)");

      assertThat(lake.sql("SELECT count(*) FROM db.t WHERE id = _pos"))
          .containsExactly(List.of(1_200_000L));
      assertThatThrownBy(() -> lake.sql("INSERT INTO db.t SELECT missing FROM range(1200000)"))
          .hasMessageContaining("missing");
    }
  }
}
