package serac.journey.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Table;
import serac.core.sql.Sql;
import serac.core.testing.Folders;
import serac.core.testing.TestLake;
import serac.core.text.Units;
import serac.journey.engines.Spark;

/**
 * Writing, importing and changing rows. Serac and bare DuckDB are new processes each time; Spark is
 * warm. The system property {@code serac.benchmarks.rows} sets the size.
 */
final class WriteSpeed {
  private static final long ROWS = Long.getLong("serac.benchmarks.rows", 10_000_000);
  private static final long MEMORY = 2L << 30;
  private static final int ROUNDS = 3;

  /** Five columns, spelled alike in DuckDB and Spark but for the time, which is the argument. */
  private static final String FLAT =
      "id, CAST(id * 7919 %% 1000003 AS INT) AS a, CAST(id * 104729 %% 9999991 AS DOUBLE) / 100 AS amount, concat('name_', id * 31 %% 50021) AS name, %s AS seen";

  private static final String OUR_TIME = "make_timestamp(1700000000000000 + id * 1000000)";
  private static final String SPARK_TIME =
      "CAST(timestamp_seconds(1700000000 + id) AS TIMESTAMP_NTZ)";

  /**
   * @param serac the arguments after the catalog: a statement, or a table and a file to import
   * @param duckDb a query, whose rows DuckDB writes with these further {@code options}
   */
  private record Job(
      String work,
      List<String> serac,
      String duckDb,
      String options,
      Optional<String> spark,
      double limit) {}

  private final Path folder;
  private final Path place;
  private final Path catalog;
  private final String csv;
  private final String parquet;
  private final String stored;
  private final long rows;

  private WriteSpeed(Path folder, long rows) {
    this.folder = folder;
    // Spark keeps a catalog's file open, and would not see a new one in the same place.
    this.place = folder.resolve("writes-" + rows);
    this.catalog = place.resolve("catalog.db");
    this.csv = place.resolve("rows.csv").toString();
    this.parquet = place.resolve("rows.parquet").toString();
    this.stored = "read_parquet(" + Sql.string(parquet) + ")";
    this.rows = rows;
  }

  static void run(Path folder) throws Exception {
    // A small round warms Spark, and has the launcher archive its classes.
    WriteSpeed small = new WriteSpeed(folder, ROWS / 20).filled();
    List<Job> warmUps = small.jobs();
    for (Job job : warmUps) {
      small.bySpark(job);
    }
    for (Job job : List.of(warmUps.get(1), warmUps.get(2))) {
      small.bySerac(job);
    }
    WriteSpeed full = new WriteSpeed(folder, ROWS).filled();
    long peak = 0;
    for (Job job : full.jobs()) {
      peak = Math.max(peak, full.measure(job));
    }
    Figures.memory("The highest peak memory of these processes", peak, MEMORY);
    Folders.delete(small.place);
    Folders.delete(full.place);
  }

  /** Ten times the rows, and strings of 20 KB. */
  static void scale(Path folder) throws Exception {
    // The launcher archives its classes in a first run.
    WriteSpeed small = new WriteSpeed(folder, ROWS / 20).emptied();
    small.sql("CREATE TABLE db.t AS " + small.flat());
    Folders.delete(small.place);
    Child[] made = new Child[2];
    Child[] copied = new Child[2];
    for (int i = 0; i < 2; i++) {
      WriteSpeed size = new WriteSpeed(folder, i == 0 ? ROWS : 10 * ROWS).emptied();
      made[i] = size.sql("CREATE TABLE db.t AS " + size.flat());
      copied[i] = size.sql("CREATE TABLE db.copy PARTITIONED BY (month(seen)) AS FROM db.t");
      Folders.delete(size.place);
    }
    String many = Units.count(10 * ROWS, "row");
    String baseline = "Serac on " + Units.count(ROWS);
    Figures.within(
        "CREATE TABLE AS of " + many, made[1].seconds(), baseline, made[0].seconds(), 10);
    Figures.within(
        "The same, copied by month", copied[1].seconds(), baseline, copied[0].seconds(), 10);
    Figures.memory(
        "The higher peak memory of the two",
        Math.max(made[1].peakBytes(), copied[1].peakBytes()),
        MEMORY);

    WriteSpeed wide = new WriteSpeed(folder, ROWS / 125).emptied();
    Child sorted =
        wide.sql(
            """
            CREATE TABLE db.t AS SELECT id, repeat(md5(id::VARCHAR), 625) AS text FROM range(%s) AS r(id);
            CALL system.rewrite_data_files(table => 'db.t', strategy => 'sort', sort_order => 'id DESC', options => map('rewrite-all', 'true'))"""
                .formatted(wide.rows));
    Figures.memory(
        "Writing and sorting " + Units.count(wide.rows, "string") + " of 20 KB, peak memory",
        sorted.peakBytes(),
        MEMORY);
    Folders.delete(wide.place);
  }

  private String flat() {
    return "SELECT %s FROM range(%s) AS r(id)".formatted(FLAT.formatted(OUR_TIME), rows);
  }

  private WriteSpeed emptied() throws IOException {
    Folders.delete(Files.createDirectories(place));
    TestLake.sqlite(Files.createDirectories(place)).close();
    return this;
  }

  /** Makes the tables and files that the jobs start from. */
  private WriteSpeed filled() throws Exception {
    emptied();
    BareDuckDb.main(
        new String[] {
          "COPY (%s) TO %s (COMPRESSION zstd); COPY (FROM %s) TO %s"
              .formatted(flat(), Sql.string(parquet), stored, Sql.string(csv))
        });
    try (TestLake lake = TestLake.sqlite(place)) {
      lake.sql(
          """
          CREATE TABLE db.t AS %s;
          CREATE TABLE db.v3 TBLPROPERTIES ('format-version' = '3') AS FROM db.t;
          CREATE TABLE db.changes AS SELECT * REPLACE (-amount AS amount) FROM db.t WHERE id %% 100 = 7;
          ALTER TABLE db.t CREATE TAG start;
          ALTER TABLE db.v3 CREATE TAG start"""
              .formatted(flat()));
    }
    return this;
  }

  private List<Job> jobs() {
    String nested = "SELECT id, %s AS place, %s AS counts, %s AS tags FROM range(" + rows + ")%s";
    String ourNested =
        nested.formatted(
            "{'city': concat('city_', id % 997), 'x': id * 31 % 1009}",
            "[id % 7, id * 13 % 1013, id * 17 % 101]",
            "map([concat('k', id % 5)], [id * 7 % 10007])",
            " AS r(id)");
    String sparkNested =
        nested.formatted(
            "named_struct('city', concat('city_', id % 997), 'x', id * 31 % 1009)",
            "array(id % 7, id * 13 % 1013, id * 17 % 101)",
            "map(concat('k', id % 5), id * 7 % 10007)",
            "");
    String create = "CREATE TABLE db.copy AS ";
    String sparkCreate = "CREATE TABLE db.copy USING iceberg ";
    String update = "UPDATE db.%s SET amount = 1 WHERE id = " + rows / 2;
    String updated =
        "SELECT * REPLACE (if(id = %s, 1, amount) AS amount) FROM %s".formatted(rows / 2, stored);
    String merge =
        "MERGE INTO db.t t USING db.changes s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT *";
    return List.of(
        new Job(
            "CREATE TABLE AS, " + Units.count(rows, "row"),
            List.of(create + flat()),
            flat(),
            "",
            Optional.of(
                "%s AS SELECT %s FROM range(%s)"
                    .formatted(sparkCreate, FLAT.formatted(SPARK_TIME), rows)),
            2.5),
        new Job(
            "The table copied into one partitioned by day",
            List.of("CREATE TABLE db.copy PARTITIONED BY (day(seen)) AS FROM db.t"),
            "SELECT *, seen::DATE AS day FROM " + stored,
            ", PARTITION_BY day",
            Optional.of(sparkCreate + "PARTITIONED BY (days(seen)) AS SELECT * FROM db.t"),
            2.5),
        new Job(
            "Import of a CSV file",
            List.of("db.copy", csv),
            "FROM " + Sql.string(csv),
            "",
            Optional.empty(),
            3),
        new Job(
            "Import of a Parquet file",
            List.of("db.copy", parquet),
            "FROM " + stored,
            "",
            Optional.empty(),
            2.5),
        new Job(
            "UPDATE of one row, copy-on-write",
            List.of(update.formatted("t")),
            updated,
            "",
            Optional.of(update.formatted("t")),
            2.5),
        new Job(
            "The same in format version 3",
            List.of(update.formatted("v3")),
            updated,
            "",
            Optional.of(update.formatted("v3")),
            4),
        new Job(
            "MERGE of 1% of the rows, copy-on-write",
            List.of(merge),
            "SELECT t.* REPLACE (coalesce(s.amount, t.amount) AS amount) FROM %1$s AS t LEFT JOIN (SELECT id, -amount AS amount FROM %1$s WHERE id %% 100 = 7) AS s USING (id)"
                .formatted(stored),
            "",
            Optional.of(merge),
            4),
        new Job(
            "CREATE TABLE AS with a struct, a list and a map",
            List.of(create + ourNested),
            ourNested,
            "",
            Optional.of(sparkCreate + "AS " + sparkNested),
            4));
  }

  /** Reports the job, and returns Serac's peak memory. */
  private long measure(Job job) throws Exception {
    double[] serac = new double[ROUNDS];
    double[] duckDb = new double[ROUNDS];
    long peak = 0;
    for (int round = 0; round < ROUNDS; round++) {
      duckDb[round] = byDuckDb(job).seconds();
      Child ours = bySerac(job);
      serac[round] = ours.seconds();
      peak = Math.max(peak, ours.peakBytes());
    }
    Figures.within(
        job.work(), Figures.median(serac), "bare DuckDB", Figures.median(duckDb), job.limit());
    if (job.spark().isPresent()) {
      double spark = bySpark(job);
      // Only a close race is worth more of Spark's time.
      if (spark < 2 * Figures.median(serac)) {
        spark = Figures.median(spark, bySpark(job), bySpark(job));
      }
      Figures.within("The same", Figures.median(serac), "warm Spark", spark, 1);
    }
    return peak;
  }

  private Child bySerac(Job job) throws Exception {
    reset();
    List<String> given = job.serac();
    Child child =
        given.size() == 1
            ? sql(given.get(0))
            : Child.serac(
                folder, "import", catalog.toString(), given.get(0), given.get(1), "--write");
    try (TestLake lake = TestLake.sqlite(place)) {
      String table =
          given.get(0).contains("db.copy") ? "copy" : given.get(0).contains("db.v3") ? "v3" : "t";
      assertThat(lake.library(table).currentSnapshot().summary())
          .as(job.work())
          .containsEntry("added-records", Long.toString(rows))
          .containsEntry("total-records", Long.toString(rows));
    }
    return child;
  }

  private Child byDuckDb(Job job) throws Exception {
    Path out = place.resolve("bare");
    Folders.delete(Files.createDirectories(out));
    return Child.java(
        folder,
        BareDuckDb.class,
        "COPY (%s) TO %s (FORMAT parquet, COMPRESSION zstd%s)"
            .formatted(
                job.duckDb(),
                Sql.string(Files.createDirectories(out).resolve("rows").toString()),
                job.options()));
  }

  private double bySpark(Job job) throws Exception {
    reset();
    return Figures.seconds(unused -> job.spark().ifPresent(Spark.open(catalog)::sql), 0);
  }

  private Child sql(String statements) throws Exception {
    return Child.serac(folder, "sql", catalog.toString(), statements, "--write");
  }

  private void reset() {
    try (TestLake lake = TestLake.sqlite(place)) {
      lake.sql("DROP TABLE IF EXISTS db.copy PURGE");
      for (Table table : List.of(lake.library("t"), lake.library("v3"))) {
        table.manageSnapshots().setCurrentSnapshot(table.snapshot("start").snapshotId()).commit();
        table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
      }
    }
  }
}
