package serac.core.stream;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;
import serac.core.index.StoredJson;
import serac.core.table.ColumnPath;
import serac.core.text.Names;

/**
 * A stream as its table remembers it, in a property named after the target branch.
 *
 * @param inheritedThrough the last sequence number that the source branch took over from main
 */
record StoredStream(
    String source, String key, String orderBy, @Nullable String operation, long inheritedThrough) {
  private static final String PREFIX = "serac.stream.";

  static StoredStream of(StreamSpec spec, long inheritedThrough) {
    return new StoredStream(
        spec.source(),
        spec.keyText(),
        spec.orderBy().toSql(),
        spec.operation().map(ColumnPath::toSql).orElse(null),
        inheritedThrough);
  }

  static Optional<StoredStream> find(TableMetadata table, String target) {
    return Optional.ofNullable(table.properties().get(PREFIX + target))
        .map(json -> StoredJson.read(json, StoredStream.class, "The property " + PREFIX + target));
  }

  static List<StreamSpec> all(TableMetadata table) {
    return table.properties().keySet().stream()
        .filter(name -> name.startsWith(PREFIX))
        .sorted()
        .map(name -> name.substring(PREFIX.length()))
        .flatMap(target -> find(table, target).map(stored -> stored.spec(target)).stream())
        .toList();
  }

  static String property(String target) {
    return PREFIX + target;
  }

  Map<String, String> asProperty(String target) {
    return Map.of(property(target), StoredJson.write(this));
  }

  StreamSpec spec(String target) {
    return new StreamSpec(
        source,
        target,
        StreamSpec.columns(key),
        new ColumnPath(Names.split(orderBy)),
        Optional.ofNullable(operation).map(name -> new ColumnPath(Names.split(name))));
  }
}
