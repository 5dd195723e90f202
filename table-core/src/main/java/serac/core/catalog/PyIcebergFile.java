package serac.core.catalog;

import static serac.core.text.Messages.tr;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import serac.core.Failures;
import serac.core.SeracException;
import serac.core.settings.ConnectionSpec;
import serac.core.storage.AwsSettings;

/**
 * The catalogs of a {@code .pyiceberg.yaml}, as connections. Their secrets are still spelled out.
 *
 * @param skipped a sentence for each catalog that Serac cannot open
 */
public record PyIcebergFile(List<ConnectionSpec> connections, List<String> skipped) {
  /** PyIceberg's names for what Iceberg's Java clients call otherwise. */
  private static final Map<String, String> RENAMED =
      Map.ofEntries(
          Map.entry("s3.region", AwsSettings.REGION),
          Map.entry("glue.region", AwsSettings.REGION),
          Map.entry("s3.profile-name", AwsSettings.PROFILE),
          Map.entry("glue.profile-name", AwsSettings.PROFILE),
          Map.entry("client.access-key-id", AwsSettings.ACCESS_KEY),
          Map.entry("glue.access-key-id", AwsSettings.ACCESS_KEY),
          Map.entry("client.secret-access-key", AwsSettings.SECRET_KEY),
          Map.entry("glue.secret-access-key", AwsSettings.SECRET_KEY),
          Map.entry("client.session-token", "s3.session-token"),
          Map.entry("glue.session-token", "s3.session-token"),
          Map.entry("auth.type", "rest.auth.type"),
          Map.entry("auth.basic.username", "rest.auth.basic.username"),
          Map.entry("auth.basic.password", "rest.auth.basic.password"),
          Map.entry("auth.oauth2.token_url", "oauth2-server-uri"),
          Map.entry("auth.oauth2.scope", "scope"));

  /** Where PyIceberg looks first: in {@code $PYICEBERG_HOME}, or else the user's home. */
  public static Path usualPath() {
    return Path.of(
        Objects.requireNonNullElse(
            System.getenv("PYICEBERG_HOME"), System.getProperty("user.home")),
        ".pyiceberg.yaml");
  }

  public static PyIcebergFile read(Path file) {
    JsonNode catalogs;
    try {
      catalogs = new YAMLMapper().readTree(Files.readString(file)).path("catalog");
    } catch (JsonProcessingException e) {
      // The parser's own message quotes the line, which may hold a secret.
      throw new SeracException(
          tr(
              "%s is not valid YAML%s.",
              file,
              e.getLocation() == null ? "" : tr(" near line %s", e.getLocation().getLineNr())));
    } catch (IOException e) {
      throw SeracException.wrap(tr("Cannot read %s", file), e);
    }
    if (catalogs.properties().isEmpty()) {
      throw new SeracException(tr("%s lists no catalogs under \"catalog:\".", file));
    }
    List<ConnectionSpec> connections = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    for (Map.Entry<String, JsonNode> catalog : catalogs.properties()) {
      Map<String, String> properties = new HashMap<>();
      flatten("", catalog.getValue(), properties);
      try {
        connections.add(connection(catalog.getKey(), properties));
      } catch (SeracException e) {
        skipped.add(tr("%s was left out. %s", catalog.getKey(), Failures.explain(e)));
      }
    }
    return new PyIcebergFile(List.copyOf(connections), List.copyOf(skipped));
  }

  private static void flatten(String prefix, JsonNode node, Map<String, String> into) {
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      String key = prefix + entry.getKey();
      if (entry.getValue().isObject()) {
        flatten(key + ".", entry.getValue(), into);
      } else if (!entry.getValue().isNull()) {
        into.put(RENAMED.getOrDefault(key, key), entry.getValue().asText());
      }
    }
  }

  private static ConnectionSpec connection(String name, Map<String, String> properties) {
    String type =
        Objects.requireNonNullElse(properties.remove("type"), "").toLowerCase(Locale.ROOT);
    String uri = Objects.requireNonNullElse(properties.remove("uri"), "");
    properties.remove("py-io-impl");
    String secret = properties.remove("auth.oauth2.client_secret");
    if (secret != null) {
      properties.put("credential", properties.remove("auth.oauth2.client_id") + ":" + secret);
    }
    properties.replace("rest.auth.type", "noop", "none");
    String place;
    if (type.equals("glue")) {
      String region = properties.remove(AwsSettings.REGION);
      if (region == null) {
        throw new SeracException(tr("It does not name its region in glue.region."));
      }
      place = "glue:" + region;
    } else if (uri.matches("(https?|thrift)://.*")) {
      place = uri;
    } else if (uri.matches("(sqlite:///[^:].*|postgresql(\\+\\w+)?://.*)")) {
      place =
          uri.replaceFirst("^sqlite:///", "")
              .replaceFirst(
                  "^postgresql(\\+\\w+)?://([^:@/]*)@([^?]*)$", "jdbc:postgresql://$3?user=$2")
              .replaceFirst("^postgresql(\\+\\w+)?:", "jdbc:postgresql:");
      properties.put(JdbcBackend.CATALOG_NAME, name);
    } else {
      throw new SeracException(
          tr("Serac imports REST, Hive, Glue, SQLite and PostgreSQL catalogs."));
    }
    return Places.specFor(place, properties).named(name);
  }
}
