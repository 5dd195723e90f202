import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** Answers each line of JSON on standard input with a line of JSON, until the input ends. */
public class SparkDriver {
  /** The name of a JDBC catalog is part of its tables' keys, and this is the one Serac gives. */
  private static final String CATALOG = "default";

  public static void main(String[] arguments) throws Exception {
    PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .config("spark.sql.extensions", IcebergSparkSessionExtensions.class.getName())
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", true)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.codegen.wholeStage", false)
            .getOrCreate();

    ObjectMapper json = new ObjectMapper();
    Map<JsonNode, SparkSession> sessions = new HashMap<>();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      JsonNode request = json.readTree(line);
      Map<String, Object> reply;
      try {
        SparkSession session =
            sessions.computeIfAbsent(request.get("catalog"), catalog -> open(spark, catalog));
        SparkSession.setActiveSession(session);
        List<Row> rows = session.sql(request.get("text").asText()).collectAsList();
        reply = Map.of("rows", rows.stream().map(SparkDriver::values).toList());
      } catch (Exception e) {
        e.printStackTrace();
        reply = Map.of("error", e.toString());
      }
      replies.println(json.writeValueAsString(reply));
    }
    System.exit(0);
  }

  private static SparkSession open(SparkSession spark, JsonNode properties) {
    SparkSession session = spark.newSession();
    String prefix = "spark.sql.catalog." + CATALOG;
    session.conf().set(prefix, SparkCatalog.class.getName());
    session.conf().set(prefix + ".cache-enabled", false);
    properties
        .properties()
        .forEach(each -> session.conf().set(prefix + "." + each.getKey(), each.getValue().asText()));
    session.conf().set("spark.sql.defaultCatalog", CATALOG);
    return session;
  }

  private static List<Object> values(Row row) {
    return IntStream.range(0, row.size()).mapToObj(i -> plain(row.get(i))).toList();
  }

  /** Spells a value as Serac's JSON output does. */
  private static Object plain(Object value) {
    if (value instanceof Row struct) {
      Map<String, Object> fields = new LinkedHashMap<>();
      for (int i = 0; i < struct.size(); i++) {
        fields.put(struct.schema().fieldNames()[i], plain(struct.get(i)));
      }
      return fields;
    } else if (value instanceof scala.collection.Map<?, ?> map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      CollectionConverters.asJava(map)
          .forEach((key, each) -> entries.put(plain(key).toString(), plain(each)));
      return entries;
    } else if (value instanceof scala.collection.Seq<?> list) {
      return CollectionConverters.asJava(list).stream().map(SparkDriver::plain).toList();
    } else if (value instanceof Instant time) {
      return plain(LocalDateTime.ofInstant(time, ZoneOffset.UTC)) + "+00";
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    } else if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    return value instanceof LocalDate ? value.toString() : value;
  }
}
