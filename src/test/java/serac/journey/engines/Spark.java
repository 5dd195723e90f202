package serac.journey.engines;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import serac.core.testing.TestLake;

/** A Spark session, in UTC, whose current catalog is one of Serac's. It caches no table. */
public final class Spark {
  private static final EngineProcess PROCESS = EngineProcess.java("spark", "SparkDriver.java");
  private final Map<String, String> catalog;

  private Spark(Path place) {
    catalog = EngineProcess.catalogAt(place);
  }

  /**
   * The place is a SQLite catalog's file or a warehouse folder. What SET chooses lasts for that
   * place.
   */
  public static Spark open(Path place) {
    return new Spark(place);
  }

  public static Spark open(TestLake lake) {
    return open(Path.of(lake.connection().spec().place()));
  }

  /** Runs one statement, and gives its {@linkplain EngineRows rows}. */
  public List<List<Object>> sql(String statement) {
    return PROCESS.ask(catalog, statement);
  }
}
