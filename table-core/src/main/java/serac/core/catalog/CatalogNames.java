package serac.core.catalog;

import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.exceptions.ForbiddenException;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.sql.Names;
import serac.core.sql.Sql;

/** Lists a catalog's namespaces, tables and views, and finds the one that typed names mean. */
final class CatalogNames {
  private final Backend backend;
  private final String connectionName;
  private final String aliases;

  /** {@code aliases} is as in {@link Connection#ALIASES}. */
  CatalogNames(Backend backend, String connectionName, String aliases) {
    this.backend = backend;
    this.connectionName = connectionName;
    this.aliases = aliases;
  }

  List<Namespace> namespaces(Namespace parent) {
    if (backend.onlyTable().isPresent() || !(backend.catalog() instanceof SupportsNamespaces)) {
      return List.of();
    }
    // A server without nested namespaces may answer with the top level again.
    return listed(
            "namespaces", () -> ((SupportsNamespaces) backend.catalog()).listNamespaces(parent))
        .stream()
        .filter(child -> child.length() > parent.length())
        .toList();
  }

  List<TableIdentifier> tables(Namespace namespace) {
    if (backend.onlyTable().isPresent()) {
      return backend.onlyTable().filter(table -> namespace.isEmpty()).stream().toList();
    }
    if (namespace.isEmpty() && !(backend.catalog() instanceof FolderCatalog)) {
      return List.of();
    }
    return listed("tables", () -> backend.catalog().listTables(namespace));
  }

  List<TableIdentifier> views(Namespace namespace) {
    if (namespace.isEmpty() || backend.whyNoViews().isPresent()) {
      return List.of();
    }
    return listed("views", () -> ((ViewCatalog) backend.catalog()).listViews(namespace));
  }

  List<Namespace> allNamespaces(Progress progress) {
    List<Namespace> all = new ArrayList<>(List.of(Namespace.empty()));
    for (int i = 0; i < all.size(); i++) {
      progress.report(tr("Listing namespaces"), i, 0);
      all.addAll(i + 1, namespaces(all.get(i)));
    }
    return all;
  }

  Optional<Namespace> findNamespace(List<String> names) {
    return orWithoutAlias(names, 1, this::namespaceNamed);
  }

  Optional<TableIdentifier> findTable(List<String> names) {
    return orWithoutAlias(names, 2, this::tableNamed);
  }

  Optional<TableIdentifier> findView(List<String> names) {
    return backend.whyNoViews().isPresent()
        ? Optional.empty()
        : orWithoutAlias(names, 2, rest -> find(rest, backend::hasView, this::views));
  }

  boolean hasAlias(String name) {
    return Stream.of(aliases.split(","))
        .anyMatch(alias -> !alias.isBlank() && alias.strip().equalsIgnoreCase(name));
  }

  private Optional<Namespace> namespaceNamed(List<String> names) {
    if (backend.onlyTable().isEmpty() && backend.catalog() instanceof FolderCatalog folders) {
      return lookedUp(names, () -> folders.findNamespace(names));
    }
    Optional<Namespace> found = Optional.of(Namespace.empty());
    for (String name : names) {
      found =
          found.flatMap(
              parent ->
                  Names.match(name, namespaces(parent), each -> each.level(each.length() - 1)));
    }
    return found;
  }

  private Optional<TableIdentifier> tableNamed(List<String> names) {
    if (names.size() == 1
        && names.get(0).equalsIgnoreCase("t")
        && backend.onlyTable().isPresent()) {
      return backend.onlyTable();
    }
    if (backend.onlyTable().isEmpty() && backend.catalog() instanceof FolderCatalog folders) {
      return lookedUp(names, () -> folders.findTable(names));
    }
    return find(names, backend::hasTable, this::tables);
  }

  /** A namespace wins over an alias of the same name. */
  private <T> Optional<T> orWithoutAlias(
      List<String> names, int fewest, Function<List<String>, Optional<T>> find) {
    return find.apply(names)
        .or(
            () ->
                names.size() > fewest && hasAlias(names.get(0))
                    ? find.apply(names.subList(1, names.size()))
                    : Optional.empty());
  }

  /** Asks for the name as it is typed, and lists only to match another letter case. */
  private Optional<TableIdentifier> find(
      List<String> names,
      Function<TableIdentifier, Optional<Boolean>> exists,
      Function<Namespace, List<TableIdentifier>> listing) {
    int last = names.size() - 1;
    Optional<TableIdentifier> exact =
        Optional.of(names)
            .filter(
                parts ->
                    last > 0
                        && parts.stream()
                            .noneMatch(
                                part ->
                                    part.isEmpty()
                                        || part.chars().anyMatch(Character::isISOControl)))
            .map(parts -> TableIdentifier.of(parts.toArray(String[]::new)));
    Optional<Boolean> answer = exact.flatMap(name -> lookedUp(names, () -> exists.apply(name)));
    if (answer.orElse(false)) {
      return exact;
    }
    try {
      return namespaceNamed(names.subList(0, last))
          .flatMap(
              namespace ->
                  Names.match(names.get(last), listing.apply(namespace), TableIdentifier::name));
    } catch (SeracException e) {
      // A login may open tables by name without the right to list them.
      if (e.getCause() instanceof ForbiddenException && (answer.isPresent() || last == 0)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private <T> T lookedUp(List<String> names, Supplier<T> lookUp) {
    try {
      return backend.loggedIn(lookUp);
    } catch (RuntimeException e) {
      throw ConnectionFailureKind.explain(
          tr("Cannot look for %s in %s", Sql.path(names), connectionName), e);
    }
  }

  private <T> List<T> listed(String what, Supplier<List<T>> listing) {
    try {
      return backend.loggedIn(listing).stream()
          .map(each -> Map.entry(each.toString(), each))
          .sorted(Map.Entry.comparingByKey(String.CASE_INSENSITIVE_ORDER))
          .map(Map.Entry::getValue)
          .toList();
    } catch (RuntimeException e) {
      throw ConnectionFailureKind.explain(tr("Cannot list the %s of %s", what, connectionName), e);
    }
  }
}
