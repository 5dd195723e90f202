package serac.core.demo;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;

/** A wide table, of which each department needs a few columns. */
final class Profiles {
  private static final List<String> DEPARTMENTS = List.of("sales", "risk", "support");
  private static final int SCORES_EACH = 80;

  private Profiles() {}

  static void write(Catalog catalog, TableIdentifier name) {
    List<Types.NestedField> fields =
        new ArrayList<>(
            List.of(
                Types.NestedField.required(1, "user_id", Types.IntegerType.get()),
                Types.NestedField.optional(2, "region", Types.StringType.get()),
                Types.NestedField.optional(3, "email", Types.StringType.get()),
                Types.NestedField.optional(4, "card_number", Types.StringType.get()),
                Types.NestedField.optional(5, "born", Types.DateType.get())));
    for (String department : DEPARTMENTS) {
      for (int score = 1; score <= SCORES_EACH; score++) {
        fields.add(
            Types.NestedField.optional(
                fields.size() + 1,
                String.format(Locale.ROOT, "%s_score_%02d", department, score),
                Types.IntegerType.get()));
      }
    }
    DemoTable demo = new DemoTable(catalog.createTable(name, new Schema(fields)));
    Random random = new Random(11);
    demo.append(
        SnapshotRef.MAIN_BRANCH,
        Instant.parse("2025-11-30T03:00:00Z"),
        "Monthly scoring",
        IntStream.rangeClosed(1, 90).mapToObj(id -> profile(id, random)).toList());
    demo.finish(
        "Personal data and each department's scores. Departments read it through authorized views.");
  }

  private static List<Object> profile(int id, Random random) {
    List<Object> row =
        new ArrayList<>(
            List.of(
                id,
                List.of("apac", "emea", "americas").get(random.nextInt(3)),
                "user" + id + "@example.com",
                "400000000000" + (1000 + random.nextInt(9000)),
                LocalDate.of(1960, 1, 1).plusDays(random.nextInt(16_000))));
    random.ints((long) DEPARTMENTS.size() * SCORES_EACH, 0, 100).forEach(row::add);
    return row;
  }
}
