package serac.core.stream;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.LongRange;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.Table;
import serac.core.testing.Folders;
import serac.core.testing.TestLake;

/**
 * Holds both kinds of stream to a plain reading of their definitions, under random batching and
 * order.
 */
class StreamPropertyTest {
  private static final List<String> OPERATIONS =
      List.of("insert", "UPDATE", "Delete", "c", "r", "u", "d", "D");

  /** Its place in the list is the order of its commit. */
  private record Event(Integer id, String a, String b, Long tx, String op, boolean inherited) {
    List<Object> row() {
      return TestLake.row(id, a, b, tx, op);
    }
  }

  @Property(tries = 3, seed = "61", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void theTargetEqualsTheLatestRows(@ForAll @LongRange(min = 0) long seed) throws IOException {
    play(
        seed,
        "CALL system.apply_changes('db.t', 'events', 'optimized', 'id', 'tx', 'op')",
        StreamPropertyTest::latest,
        List.of("db.t BRANCH optimized", "db.t_latest"));
  }

  @Property(tries = 2, seed = "62", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void theTargetEqualsTheStitchedRows(@ForAll @LongRange(min = 0) long seed) throws IOException {
    play(
        seed,
        "CALL system.stitch_streams('db.t', 'events', 'optimized', 'id', 'tx')",
        StreamPropertyTest::stitched,
        List.of("db.t BRANCH optimized"));
  }

  private static Stream<List<Object>> latest(List<Event> ofKey) {
    Event newest =
        newestFirst(ofKey).stream()
            .sorted(Comparator.comparing(Event::inherited))
            .findFirst()
            .orElseThrow();
    return !newest.inherited() && newest.op().matches("(?i)d|delete")
        ? Stream.empty()
        : Stream.of(newest.row());
  }

  private static Stream<List<Object>> stitched(List<Event> ofKey) {
    return Stream.of(
        IntStream.range(0, 5)
            .mapToObj(
                column ->
                    newestFirst(ofKey).stream()
                        .map(event -> event.row().get(column))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null))
            .toList());
  }

  private static List<Event> newestFirst(List<Event> events) {
    List<Event> sorted = new ArrayList<>(events);
    sorted.sort(Comparator.comparing(Event::tx, Comparator.nullsFirst(Comparator.naturalOrder())));
    Collections.reverse(sorted);
    return sorted;
  }

  private static void play(
      long seed,
      String run,
      Function<List<Event>, Stream<List<Object>>> definition,
      List<String> results)
      throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("stream");
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql(
          "CREATE TABLE db.t (id int, a string, b string, tx bigint, op string) %s TBLPROPERTIES ('format-version' = '%d', 'write.merge.mode' = '%s')"
              .formatted(
                  random.nextBoolean() ? "PARTITIONED BY (bucket(2, id))" : "",
                  2 + random.nextInt(2),
                  random.nextBoolean() ? "merge-on-read" : "copy-on-write"));
      List<Event> events = new ArrayList<>();
      append(lake, "main", random, events);
      lake.sql("ALTER TABLE db.t CREATE BRANCH events");
      for (int round = 0; round < 4; round++) {
        for (int batch = random.nextInt(3); batch >= 0; batch--) {
          append(lake, "events", random, events);
        }
        if (random.nextInt(5) == 0) {
          lake.library("t")
              .expireSnapshots()
              .expireOlderThan(Long.MAX_VALUE)
              .retainLast(1)
              .commit();
        }
        lake.sql(run);
        List<List<Object>> expected =
            events.stream()
                .collect(groupingBy(event -> Optional.ofNullable(event.id())))
                .values()
                .stream()
                .flatMap(definition)
                .toList();
        for (String result : results) {
          assertThat(lake.sql("FROM " + result))
              .as(result)
              .containsExactlyInAnyOrderElementsOf(expected);
        }
        if (round == 0) {
          assertThat(lake.sql("SELECT count(*) FROM db.t"))
              .containsExactly(TestLake.row(events.stream().filter(Event::inherited).count()));
        }
      }
    } finally {
      Folders.delete(folder);
    }
  }

  /** Few keys and few transaction ids, so that late, equal and repeated events are common. */
  private static void append(TestLake lake, String branch, Random random, List<Event> events) {
    boolean inherited = branch.equals("main");
    List<Event> batch = new ArrayList<>();
    for (int i = 1 + random.nextInt(6); i > 0; i--) {
      Event event =
          new Event(
              random.nextInt(12) == 0 ? null : random.nextInt(6),
              value(random),
              value(random),
              random.nextInt(inherited ? 2 : 12) == 0 ? null : (long) random.nextInt(6),
              inherited && random.nextBoolean()
                  ? null
                  : OPERATIONS.get(random.nextInt(OPERATIONS.size())),
              inherited);
      Event earlier = events.isEmpty() ? event : events.get(random.nextInt(events.size()));
      batch.add(random.nextInt(5) == 0 && !earlier.inherited() ? earlier : event);
    }
    Table table = lake.library("t");
    AppendFiles append = table.newFastAppend().toBranch(branch);
    TestLake.write(table, batch.stream().map(Event::row).toList()).forEach(append::appendFile);
    append.commit();
    events.addAll(batch);
  }

  private static String value(Random random) {
    return random.nextBoolean() ? null : "v" + random.nextInt(1000);
  }
}
