package serac.journey.engines;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** PyIceberg on one of Serac's SQLite catalogs. */
final class PyIceberg {
  private static final EngineProcess PROCESS =
      new EngineProcess(
          "pyiceberg",
          () ->
              List.of(
                  EngineProcess.installed("pyiceberg/bin/python").toString(),
                  EngineProcess.DRIVERS.resolve("pyiceberg/driver.py").toString()));
  private final Map<String, String> catalog;

  PyIceberg(Path catalogFile) {
    catalog = EngineProcess.catalogAt(catalogFile);
  }

  /**
   * Evaluates a Python expression over {@code catalog} and {@code pyarrow} that gives an Arrow
   * table, a list of rows or None.
   */
  List<List<Object>> evaluate(String expression) {
    return PROCESS.ask(catalog, expression);
  }
}
