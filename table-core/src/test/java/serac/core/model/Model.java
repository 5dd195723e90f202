package serac.core.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What {@code db.t} should hold, in plain collections that know nothing of files. */
final class Model {
  /** A snapshot: its rows, the columns when it was made, and the one before it. */
  record Version(
      int number, List<Map<Integer, Object>> rows, List<Column> columns, Version parent) {}

  final List<Column> columns = new ArrayList<>(List.of(Column.KEY));
  final Map<String, Version> branches = new TreeMap<>();
  final Map<String, Version> tags = new TreeMap<>();
  int formatVersion;
  private int lastNumber;

  /** A new key, field id or name. */
  int next() {
    return ++lastNumber;
  }

  List<Column> others() {
    return columns.subList(1, columns.size());
  }

  List<Map<Integer, Object>> rows(String branch) {
    return branches.get(branch).rows();
  }

  void commit(String branch, List<Map<Integer, Object>> rows) {
    branches.put(
        branch, new Version(next(), List.copyOf(rows), List.copyOf(columns), branches.get(branch)));
  }
}
