package serac.journey.cli;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.settings.ConnectionSpec;
import serac.core.settings.Home;
import serac.core.settings.VersionedFile;
import serac.core.storage.Locations;
import serac.core.testing.Folders;
import serac.core.testing.LibraryRows;
import serac.core.testing.TestLake;

class CommandLineTest {
  private static final Schema SCHEMA =
      new Schema(
          required(1, "id", Types.LongType.get()), optional(2, "city", Types.StringType.get()));

  @TempDir Path folder;
  private Serac serac;
  private Path warehouse;
  private Path table;

  @BeforeEach
  void createTable() {
    serac = new Serac(folder.resolve("home"));
    warehouse = folder.resolve("warehouse");
    table = warehouse.resolve("db/cities");
    try (TestLake lake = TestLake.warehouse(warehouse)) {
      Table cities = lake.create("cities", SCHEMA);
      TestLake.append(cities, row(1L, "杭州"), row(20L, null));
      cities.manageSnapshots().createTag("first", cities.currentSnapshot().snapshotId()).commit();
      TestLake.append(cities, row(300L, "line\nbreak"));
    }
  }

  @Test
  void printsAlignedText() {
    assertThat(serac.run("tables", warehouse).out())
        .isEqualTo("name       type\n---------  -----\ndb.cities  table\n");
    assertThat(serac.run("rows", table, "--at", "first").out())
        .isEqualTo("id  city\n--  ----\n 1  杭州\n20  NULL\n");
    assertThat(serac.run("rows", warehouse, "DB.Cities", "--where", "id > 20").out())
        .contains("300  line\\nbreak\n");
    assertThat(serac.run("plan", table, "--where", "id > 20").out())
        .contains("files kept   1", "column stats 1");
    assertThat(serac.run("describe", table).out()).contains("format version", "first  tag");
  }

  @Test
  void checkFailsOnceAFileIsMissing() throws IOException {
    assertThat(serac.json("check", table).get("broken").asBoolean()).isFalse();
    Files.delete(
        LibraryRows.filesIn(table).stream()
            .filter(file -> file.toString().endsWith(".parquet"))
            .findFirst()
            .orElseThrow());
    Serac.Result result = serac.run("check", table);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("missing_files", "CALL system.drop_missing_files");
  }

  @Test
  void checkGoesThroughACatalogPastATableThatDoesNotOpen() throws IOException {
    Path catalog = folder.resolve("all.db");
    serac.run(
        "sql",
        catalog,
        "CREATE NAMESPACE db; CREATE TABLE db.a (id int); CREATE TABLE db.b (id int)",
        "--write");
    assertThat(serac.run("check", catalog).status()).isZero();
    Files.delete(
        Locations.toPath(serac.json("describe", catalog, "db.a").get("metadata_file").asText()));

    Serac.Result result = serac.run("check", catalog, "--json");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out().lines())
        .satisfiesExactly(
            a -> assertThat(a).contains("\"db.a\",\"broken\":true", "metadata.json"),
            b -> assertThat(b).contains("\"db.b\",\"broken\":false"));
  }

  @Test
  void printsJson() {
    JsonNode described = serac.json("describe", table);

    assertThat(described.get("writable").asBoolean()).isTrue();
    assertThat(described.at("/columns/0").toString())
        .startsWith("{\"id\":1,\"name\":\"id\",\"type\":\"long\",\"required\":true");
    assertThat(described.at("/snapshots/1/parent_id").textValue())
        .isEqualTo(described.at("/refs/0/snapshot_id").textValue())
        .isNotNull();
    assertThat(
            serac
                .json("rows", table, "--at", described.at("/snapshots/0/id").asText(), "--limit", 1)
                .toString())
        .isEqualTo("{\"columns\":[\"id\",\"city\"],\"rows\":[[1,\"杭州\"]]}");
  }

  @Test
  void lookingChangesNothing() {
    Path catalog = folder.resolve("demo/catalog.db");
    serac.json("demo", catalog.getParent());
    Map<String, Long> before = Folders.contents(catalog.getParent());

    for (JsonNode listed : serac.json("tables", catalog).get("rows")) {
      if (listed.get(1).asText().equals("table")) {
        Stream.of("describe", "plan", "rows")
            .forEach(command -> serac.json(command, catalog, listed.get(0).asText()));
      }
    }
    JsonNode plan =
        serac.json(
            "plan",
            catalog,
            "samples.partition_test",
            "--where",
            "order_time BETWEEN TIMESTAMP '2022-02-28 09:10:00' AND TIMESTAMP '2022-02-28 09:20:00'");

    assertThat(plan.get("files").findValuesAsText("path"))
        .isNotEmpty()
        .allMatch(path -> path.contains("/order_time_hour=2022-02-28-09/"));
    assertThat(Folders.contents(catalog.getParent())).isEqualTo(before);
  }

  @Test
  void opensASavedConnectionByName() {
    VersionedFile.settings(Home.under(folder.resolve("home")))
        .update(
            settings ->
                settings.withConnection(
                    new ConnectionSpec("mine", warehouse.toString(), Map.of())));

    assertThat(serac.json("rows", "mine", "db.cities").get("rows")).hasSize(3);
  }

  @Test
  void namesTheCauseOfEachFailure() throws IOException {
    Path notes = Files.createDirectory(folder.resolve("notes"));
    Files.writeString(notes.resolve("todo.txt"), "nothing");

    assertThat(serac.run("describe", notes).failure()).contains("not an Iceberg table");
    assertThat(serac.run("rows", folder.resolve("absent.db"), "a.b").failure())
        .contains("absent.db does not exist");
    assertThat(serac.run("rows", warehouse, "db.towns").failure()).contains("no table db.towns");
    assertThat(serac.run("rows", table, "--at", "second").failure())
        .contains("no branch or tag \"second\"", "first, main");
    assertThat(serac.run("plan", table, "--where", "ciyt = 'x'").failure())
        .contains("no column \"ciyt\"", "city");
    assertThat(serac.run("rows", table, "--at", "second", "--debug").err()).contains("\tat serac.");
  }

  @Test
  void refusesDamagedOrFutureMetadataRatherThanReadAnOlderVersion() throws IOException {
    Path current = table.resolve("metadata/v4.metadata.json");
    String json = Files.readString(current);

    Files.writeString(current, json.substring(0, json.length() / 2));
    assertThat(serac.run("rows", table).failure()).contains("v4.metadata.json", "truncated");
    Files.writeString(current, json.replace("\"format-version\":2", "\"format-version\":4"));
    assertThat(serac.run("rows", table).failure()).contains("format version 4");
    assertThat(serac.json("rows", table.resolve("metadata/v3.metadata.json")).get("rows"))
        .hasSize(2);
  }

  @Test
  void wrongUsageExitsWithTwo() {
    assertThat(serac.run("rows").status()).isEqualTo(2);
    assertThat(serac.run("rows", table, "--limit", "-1").status()).isEqualTo(2);
    assertThat(serac.run("import", warehouse, "db.t", "a.csv", "--skip", "x").status())
        .isEqualTo(2);
    assertThat(serac.run("describe", table, "--frob").status()).isEqualTo(2);
    assertThat(serac.run("plan", "--help").out()).contains("--where");
  }

  @Test
  void aScriptMayStartWithACommentAndQualifyItsColumns() {
    assertThat(
            serac
                .json(
                    "sql", table, "-- a = b\nUPDATE t SET id = t.id + 1 WHERE t.id = 1", "--write")
                .get("rows_changed")
                .asInt())
        .isEqualTo(1);
    assertThat(
            serac
                .json(
                    "sql",
                    warehouse,
                    "UPDATE db.cities SET db.cities.id = db.cities.id + 1 WHERE DB.cities.id = 2; SELECT min(id) FROM db.cities",
                    "--write")
                .get("rows"))
        .hasToString("[[3]]");
    assertThat(
            serac.json("sql", table, "TRUNCATE TABLE t", "--dry-run").get("rows_removed").asInt())
        .isEqualTo(3);
  }

  @Test
  void showsPropertiesAndTakesAnOffsetForAZone() {
    assertThat(serac.run("sql", table, "SHOW TBLPROPERTIES t", "--json").out())
        .contains("[\"format-version\",\"2\"]");
    assertThat(
            serac
                .json("sql", table, "SET TIME ZONE '+08:00'; SELECT to_timestamp(0)")
                .at("/rows/0/0")
                .asText())
        .isEqualTo("1970-01-01 08:00:00+08");
    assertThat(serac.run("sql", table, "WITH c AS (SELECT 1) DELETE FROM t").failure())
        .contains("Only a query");
    assertThat(serac.run("sql", table, "UPDATE t SET id = max(id)", "--dry-run").failure())
        .contains("Put it in a subquery");
  }
}
