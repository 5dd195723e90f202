package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.statement.StatementText;
import serac.core.testing.TestLake;

@NeedsEngines
class ViewsOnSparkTest {
  @TempDir static Path folder;
  private static TestLake lake;
  private static Spark spark;

  @BeforeAll
  static void open() {
    lake = TestLake.sqlite(folder);
    lake.create(
        "people",
        new Schema(
            Types.NestedField.optional(1, "id", Types.LongType.get()),
            Types.NestedField.optional(2, "region", Types.StringType.get()),
            Types.NestedField.optional(3, "card no", Types.StringType.get()),
            Types.NestedField.optional(4, "born", Types.DateType.get()),
            Types.NestedField.optional(5, "mail", Types.StringType.get())));
    lake.sql(
        """
    INSERT INTO db.people VALUES (1, 'eu', '40001111', '1980-05-06', 'a@x'), (2, 'us', '5000四四四四', '1991-07-08', 'b@x'),
      (3, 'it''s \\', '77', NULL, NULL), (4, NULL, NULL, '2001-01-01', '张@x'), (-5, 'us', NULL, '1999-12-31', '')
    """);
    spark = Spark.open(lake);
  }

  @AfterAll
  static void close() {
    lake.close();
  }

  private static void assertSameRows(String view) {
    assertThat(spark.sql("SELECT * FROM " + view))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(EngineRows.of(lake.sql("FROM " + view)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"region\" <> 'eu'",
        "region = 'it''s \\' OR born >= DATE '2000-01-01'",
        "NOT region IN ('eu') AND \"card no\" LIKE '5%' OR id BETWEEN -5 AND 1"
      })
  void sparkReadsAnAuthorizedViewAsSeracDoes(String filter) {
    lake.sql(
        "CREATE OR REPLACE AUTHORIZED VIEW db.shown ON db.people (id MASK HASH, region MASK NULL, \"card no\" MASK LAST_FOUR, born MASK YEAR, mail MASK HASH) WHERE "
            + filter);
    assertSameRows("db.shown");
  }

  @Test
  void theExportedStatementsMakeTheSameViewInSpark() {
    lake.sql(
        "CREATE AUTHORIZED VIEW db.exported ON db.people (id, \"card no\" MASK LAST_FOUR) TO ROLE sales WHERE \"region\" = 'us'");
    List<List<Object>> rows = EngineRows.of(lake.sql("FROM db.exported"));
    String script = (String) lake.sql("SHOW CREATE VIEW db.exported FOR SPARK").get(0).get(0);
    lake.sql("DROP VIEW db.exported");
    StatementText.split(script).forEach(statement -> spark.sql(statement.text()));
    assertThat(spark.sql("SELECT * FROM db.exported"))
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void seracRunsSparksPortableViewsAndRefusesTheRest() {
    spark.sql(
        "CREATE VIEW db.totals (r, n, s) AS SELECT `region`, count(*), sum(length(mail)) FROM db.people WHERE id <> 1 GROUP BY region");
    spark.sql("CREATE VIEW db.starred (a, b, c, d, e) AS SELECT * FROM db.people");
    spark.sql("CREATE VIEW db.quoted AS SELECT id FROM db.people WHERE region = \"eu\"");
    assertSameRows("db.totals");
    assertSameRows("db.starred");
    assertThatThrownBy(() -> lake.sql("FROM db.quoted")).hasMessageContaining("text in Spark");
  }

  @Test
  void sparkReadsTheStoredRowsOfAMaterializedView() {
    lake.sql("CREATE MATERIALIZED VIEW db.counted AS SELECT count(*) n FROM people");
    assertThat(spark.sql("SELECT * FROM db.counted__storage")).containsExactly(row(5L));
  }
}
