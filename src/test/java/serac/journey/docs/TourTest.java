package serac.journey.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.journey.cli.Serac;

/** Takes the tour as it is written, and holds its text to the results. */
class TourTest {
  private static final String PAGE = "docs/tour.md";

  /** The answer to the last statement of each block, by the block's text. */
  private static final Map<String, JsonNode> ANSWERS = new HashMap<>();

  private static String tour = "";

  @BeforeAll
  static void takeTheTour(@TempDir Path folder) throws IOException {
    tour = Files.readString(Manual.file(PAGE));
    Serac serac = new Serac(folder.resolve("home"));
    String lake = serac.json("demo", folder).path("catalog").asText();
    for (String block : Manual.blocks(PAGE, "sql")) {
      ANSWERS.put(block, serac.json("sql", lake, block, "--write"));
    }
  }

  @Test
  void queriesGiveTheStatedFigures() {
    assertStated("`%s` leads with %,d orders", "GROUP BY country", "country", "orders");
    assertStated("%,d orders then, and there are %,d now", "TAG end_of_q3", "at_the_tag", "today");
    assertStated("It reads %d of %d files", "2025-11-11", "files_kept", "files_total");
    assertStated("That reads %d of %d files", "user_id = 77", "files_kept", "files_total");
    assertStated("card number reads `%s`", "profiles_support", "card_number");
  }

  @Test
  void changesHaveTheStatedEffects() {
    assertStated("\n%,d coupons are back", "RESTORE COLUMN", "coupons");
    assertStated("add up to %,d orders", "REFRESH", "orders");
    assertStated("leaves %d accounts", "apply_changes", "accounts");
    assertThat(tour).contains("lost these " + rows("table_changes").size() + " rows");
  }

  @Test
  void theTrialHelpsFiltersOnPlaceAndHarmsTheOneOnId() {
    assertThat(rows("SHOW TRIAL"))
        .filteredOn(row -> row.path("filter").asText().matches("(latitude|longitude) .*"))
        .hasSize(2)
        .allMatch(
            row -> row.path("files_main").asInt() == 32 && row.path("files_trial").asInt() < 16);
    assertThat(answer("promote_trial").path("warnings").toString()).contains("ride_id");
  }

  /** The tour has this sentence, filled in from the first row that a block gave. */
  private static void assertStated(String sentence, String inBlock, String... columns) {
    Object[] values =
        Stream.of(columns)
            .map(rows(inBlock).get(0)::required)
            .map(value -> value.isNumber() ? value.asLong() : value.asText())
            .toArray();
    assertThat(tour).contains(String.format(Locale.ROOT, sentence, values));
  }

  /** Each row as an object, by column name. */
  private static List<JsonNode> rows(String inBlock) {
    JsonNode answer = answer(inBlock);
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode values : answer.required("rows")) {
      ObjectNode row = JsonNodeFactory.instance.objectNode();
      for (int i = 0; i < values.size(); i++) {
        row.set(answer.path("columns").path(i).asText(), values.path(i));
      }
      rows.add(row);
    }
    return rows;
  }

  private static JsonNode answer(String inBlock) {
    List<JsonNode> found =
        ANSWERS.entrySet().stream()
            .filter(block -> block.getKey().contains(inBlock))
            .map(Map.Entry::getValue)
            .toList();
    assertThat(found).as("the blocks with %s", inBlock).hasSize(1);
    return found.get(0);
  }
}
