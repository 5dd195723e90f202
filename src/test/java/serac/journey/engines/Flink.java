package serac.journey.engines;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import serac.core.testing.TestLake;

/** A streaming Flink SQL session, in UTC, whose current catalog is one of Serac's. */
final class Flink {
  private static final EngineProcess PROCESS = EngineProcess.java("flink", "FlinkDriver.java");
  private final Map<String, String> catalog;

  Flink(TestLake lake) {
    catalog = new HashMap<>(EngineProcess.catalogAt(Path.of(lake.connection().spec().place())));
    catalog.put("default-database", "db");
  }

  /** Runs one statement to its end. A query must cast everything but numbers to text. */
  List<List<Object>> sql(String statement) {
    return PROCESS.ask(catalog, statement);
  }
}
