import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.CatalogDescriptor;

/** Answers each line of JSON on standard input with a line of JSON, until the input ends. */
public class FlinkDriver {
  /** The name of a JDBC catalog is part of its tables' keys, and this is the one Serac gives. */
  private static final String CATALOG = "default";

  public static void main(String[] arguments) throws Exception {
    PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);

    ObjectMapper json = new ObjectMapper();
    Map<JsonNode, TableEnvironment> sessions = new HashMap<>();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      JsonNode request = json.readTree(line);
      Map<String, Object> reply;
      try {
        TableEnvironment session =
            sessions.computeIfAbsent(request.get("catalog"), FlinkDriver::open);
        reply = Map.of("rows", run(session, request.get("text").asText()));
      } catch (Exception e) {
        e.printStackTrace();
        reply = Map.of("error", e.toString());
      }
      replies.println(json.writeValueAsString(reply));
    }
    System.exit(0);
  }

  private static TableEnvironment open(JsonNode catalog) {
    Configuration settings = new Configuration();
    settings.setString("rest.bind-address", "127.0.0.1");
    settings.setString("jobmanager.bind-host", "127.0.0.1");
    settings.setString("taskmanager.bind-host", "127.0.0.1");
    settings.setString("rest.address", "127.0.0.1");
    settings.setString("jobmanager.rpc.address", "127.0.0.1");
    settings.setString("taskmanager.host", "127.0.0.1");
    settings.setString("parallelism.default", "1");
    settings.setString("table.dml-sync", "true");
    settings.setString("table.local-time-zone", "UTC");

    Map<String, String> properties = new HashMap<>(Map.of("type", "iceberg", "cache-enabled", "false"));
    catalog.properties().forEach(each -> properties.put(each.getKey(), each.getValue().asText()));
    TableEnvironment session = TableEnvironment.create(settings);
    session.createCatalog(CATALOG, CatalogDescriptor.of(CATALOG, Configuration.fromMap(properties)));
    session.useCatalog(CATALOG);
    return session;
  }

  private static List<List<Object>> run(TableEnvironment session, String sql) throws Exception {
    List<List<Object>> rows = new ArrayList<>();
    // Not closed: that would cancel a job whose cluster has ended with it.
    session
        .executeSql(sql)
        .collect()
        .forEachRemaining(
            row -> rows.add(IntStream.range(0, row.getArity()).mapToObj(row::getField).toList()));
    return rows;
  }
}
