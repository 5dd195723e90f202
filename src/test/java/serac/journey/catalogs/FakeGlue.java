package serac.journey.catalogs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The few calls of AWS Glue that Iceberg's client makes, one at a time, on 127.0.0.1. Glue itself
 * cannot be run locally.
 */
final class FakeGlue implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, String> NOT_FOUND = Map.of("__type", "EntityNotFoundException");

  static {
    // Otherwise each reply waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer http =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final Map<String, JsonNode> databases = new TreeMap<>();
  private final Map<String, ObjectNode> tables = new TreeMap<>();

  FakeGlue() throws IOException {
    http.createContext("/", this::handle);
    http.start();
  }

  String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Map<String, ?> answer =
          answer(
              exchange.getRequestHeaders().getFirst("X-Amz-Target").replace("AWSGlue.", ""),
              JSON.readTree(exchange.getRequestBody()));
      byte[] body = JSON.writeValueAsBytes(answer);
      exchange.sendResponseHeaders(answer.containsKey("__type") ? 400 : 200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Map<String, ?> answer(String call, JsonNode request) {
    String database = request.path("DatabaseName").asText();
    String name =
        request.path("Name").asText()
            + request.at("/TableInput/Name").asText()
            + request.at("/DatabaseInput/Name").asText();
    ObjectNode table = tables.get(database + "." + name);
    switch (call) {
      case "GetDatabases" -> {
        return Map.of("DatabaseList", databases.values());
      }
      case "GetDatabase" -> {
        return databases.containsKey(name) ? Map.of("Database", databases.get(name)) : NOT_FOUND;
      }
      case "GetTables" -> {
        return Map.of(
            "TableList",
            tables.values().stream()
                .filter(each -> each.get("DatabaseName").asText().equals(database))
                .toList());
      }
      case "GetTable" -> {
        return table == null ? NOT_FOUND : Map.of("Table", table);
      }
      case "CreateDatabase" -> databases.put(name, request.get("DatabaseInput"));
      case "DeleteDatabase" -> databases.remove(name);
      case "DeleteTable" -> tables.remove(database + "." + name);
      case "CreateTable", "UpdateTable" -> {
        if (table != null && !table.get("VersionId").equals(request.get("VersionId"))) {
          return Map.of("__type", "ConcurrentModificationException");
        }
        tables.put(
            database + "." + name,
            request
                .withObjectProperty("TableInput")
                .put("DatabaseName", database)
                .put("VersionId", UUID.randomUUID().toString()));
      }
      default -> {
        return Map.of("__type", "InvalidInputException", "Message", call);
      }
    }
    return Map.of();
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
