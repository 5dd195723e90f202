package serac.journey.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import serac.core.Progress;
import serac.core.engine.Engine;
import serac.core.storage.Locations;
import serac.core.testing.TestLake;
import serac.journey.engines.Spark;

/** Filter-and-aggregate SQL on 20 million rows. */
final class QuerySpeed {
  private static final String QUERY =
      "SELECT country, count(*), round(sum(amount)) FROM %s WHERE a < %d AND b > 100000 GROUP BY country ORDER BY country";

  private QuerySpeed() {}

  static void run(Path folder) throws Exception {
    Path catalog =
        BigTables.rows(
            folder,
            "rows",
            20_000_000,
            "ALTER TABLE db.t CREATE TAG clean; DELETE FROM db.t WHERE id % 100 = 0");
    measure("SQL on 20 million rows", catalog, "db.t VERSION AS OF 'clean'", 1.25);
    measure("The same with 1% deleted", catalog, "db.t", 1.7);
  }

  private static void measure(String work, Path catalog, String table, double limit)
      throws Exception {
    try (TestLake lake = TestLake.sqlite(catalog.getParent());
        java.sql.Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      List<Path> files =
          TestLake.WORKBENCH
              .planner()
              .scan(lake.open("t").current(), "", Progress.none())
              .files()
              .stream()
              .map(file -> Locations.toPath(file.location()))
              .toList();
      double[] times =
          Figures.medians(
              3,
              21,
              round -> lake.sql(QUERY.formatted(table, 500_000 + round)),
              round -> {
                try (java.sql.Statement statement = duck.createStatement();
                    ResultSet rows =
                        statement.executeQuery(
                            QUERY.formatted(
                                "read_parquet(" + Engine.list(files) + ")", 500_000 + round))) {
                  assertThat(rows.next()).isTrue();
                }
              });
      // Afterwards, since Spark's JVM goes on compiling while whoever is next has its turn.
      Spark spark = Spark.open(catalog);
      double sparks =
          Figures.medians(3, 7, round -> spark.sql(QUERY.formatted(table, 500_000 + round)))[0];
      String once = QUERY.formatted(table, 500_000);
      assertThat(counts(lake.sql(once))).isEqualTo(counts(spark.sql(once)));
      Figures.within(work, times[0], "bare DuckDB on the data files", times[1], limit);
      Figures.faster(work, times[0], "warm Spark", sparks, 3);
    }
  }

  private static List<String> counts(List<List<Object>> rows) {
    return rows.stream().map(row -> row.get(0) + " " + row.get(1)).toList();
  }
}
