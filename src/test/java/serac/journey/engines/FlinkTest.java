package serac.journey.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.testing.TestLake;
import serac.journey.cli.Serac;

@NeedsEngines
class FlinkTest {
  @TempDir Path folder;

  @Test
  void flinkInsertsIntoTheHourPartitionsOfATableThatSeracCreated() {
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql(
          "CREATE TABLE db.orders (id bigint, user_name string, order_time timestamp) PARTITIONED BY (hour(order_time))");
      new Flink(lake)
          .sql(
              """
          INSERT INTO db.orders VALUES
            (1, 'zhang_san', TIMESTAMP '2022-02-28 09:15:30'),
            (2, '李四', TIMESTAMP '2022-02-28 09:59:59.999999'),
            (3, 'wang_wu', TIMESTAMP '2022-02-28 10:00:00')""");

      assertThat(EngineRows.of(lake.sql("SELECT * FROM db.orders ORDER BY id")))
          .containsExactly(
              row(1L, "zhang_san", "2022-02-28 09:15:30"),
              row(2L, "李四", "2022-02-28 09:59:59.999999"),
              row(3L, "wang_wu", "2022-02-28 10:00:00"));
      JsonNode plan =
          new Serac(folder.resolve("home"))
              .json(
                  "plan",
                  folder.resolve("catalog.db"),
                  "db.orders",
                  "--where",
                  "order_time < TIMESTAMP '2022-02-28 10:00:00'");
      assertThat(plan.at("/skipped/partition").asInt()).isEqualTo(1);
      assertThat(plan.get("files").findValuesAsText("path"))
          .singleElement()
          .asString()
          .contains("order_time_hour=2022-02-28-09");
    }
  }

  @Test
  void flinksUpsertsLeaveTheLastRowOfEachKeyAndSeracCanChangeThem() {
    try (TestLake lake = TestLake.warehouse(folder)) {
      lake.sql(
          """
          CREATE TABLE db.users (id bigint NOT NULL, city string) PARTITIONED BY (bucket(2, id))
            TBLPROPERTIES ('format-version' = '2', 'write.upsert.enabled' = 'true');
          ALTER TABLE db.users SET IDENTIFIER FIELDS id""");
      Flink flink = new Flink(lake);
      flink.sql("INSERT INTO db.users VALUES (1, 'Oslo'), (2, 'Lima'), (3, 'Pune')");
      flink.sql("INSERT INTO db.users VALUES (2, 'Kyiv'), (4, 'Graz'), (2, 'Cork')");

      assertThat(lake.open("users").metadata().currentSnapshot().summary())
          .containsKey("added-equality-deletes");
      String query = "SELECT * FROM db.users";
      assertThat(EngineRows.of(lake.sql(query)))
          .containsExactlyInAnyOrder(
              row(1L, "Oslo"), row(2L, "Cork"), row(3L, "Pune"), row(4L, "Graz"));
      assertThat(lake.sql(query + " WHERE city = 'Lima'")).isEmpty();

      lake.sql("UPDATE db.users SET city = 'Bern' WHERE id = 1; DELETE FROM db.users WHERE id = 3");
      assertThat(flink.sql(query))
          .containsExactlyInAnyOrder(row(1L, "Bern"), row(2L, "Cork"), row(4L, "Graz"));
    }
  }
}
