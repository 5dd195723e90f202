package serac.journey.catalogs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static serac.core.testing.TestLake.row;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.change.timeline.MetadataEvent;
import serac.core.change.timeline.MetadataLog;
import serac.core.table.OpenTable;
import serac.core.testing.TestLake;

class RestLookupTest {
  @TempDir Path folder;
  private RestServer server;
  private TestLake lake;

  @BeforeEach
  void start() throws Exception {
    server = new RestServer(folder);
    lake = new TestLake(server.spec());
    TestLake.append(
        lake.create("t", new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get()))),
        row(1));
  }

  @AfterEach
  void stop() throws Exception {
    lake.close();
    server.close();
  }

  @Test
  void aTableIsOpenedWithoutAListingAndAlsoWhenListingIsForbidden() {
    Predicate<String> listing =
        Pattern.compile("GET .*/(namespaces|tables|views)(\\?.*)?").asMatchPredicate();
    assertThat(lake.sql("FROM DB.T")).containsExactly(row(1));
    server.requests().clear();
    assertThat(lake.sql("FROM db.t")).containsExactly(row(1));
    assertThat(server.requests()).noneMatch(listing);

    IntStream.range(0, 20)
        .forEach(i -> server.once(listing, exchange -> exchange.refuse(403, "no listing")));
    assertThat(lake.sql("INSERT INTO db.t VALUES (2); SELECT count(*) FROM db.t"))
        .containsExactly(row(2L));
    assertThatThrownBy(() -> lake.sql("FROM db.other")).hasMessageContaining("no table");
  }

  @Test
  void aPropertyThatTheServerAddsIsNoChangeInTheHistory() {
    TableMetadata stored = lake.open("t").metadata();
    ObjectNode served = JsonUtil.parse(TableMetadataParser.toJson(stored), ObjectNode.class::cast);
    served.withObjectProperty("properties").put("server.commit", "7");
    server.always(
        "GET .*/tables/t.*",
        exchange ->
            exchange.answer(
                200,
                Map.of("metadata-location", stored.metadataFileLocation(), "metadata", served)));
    try (TestLake again = new TestLake(server.spec())) {
      OpenTable table = again.open("t");

      assertThat(table.metadata().properties()).containsKey("server.commit");
      assertThat(new MetadataLog().all(table, Progress.none()).events())
          .singleElement()
          .matches(event -> event.kinds().contains(MetadataEvent.Kind.CREATION));
    }
  }

  @Test
  void theSurveyWaitsWhenToldToSlowDown() {
    server.once(
        Pattern.compile("GET .*/tables/t.*").asMatchPredicate(),
        exchange -> {
          exchange.response().setHeader("Retry-After", "1");
          exchange.refuse(429, "slow down");
        });

    assertThat(lake.sql("SELECT row_count, error FROM table_summaries()"))
        .containsExactly(row(1L, null));
  }
}
