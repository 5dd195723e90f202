package serac.core.diff;

import static java.util.stream.Collectors.joining;
import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.query.Source;
import serac.core.query.Sources;
import serac.core.scan.read.FilePart;
import serac.core.sql.ColumnPath;
import serac.core.sql.Sql;
import serac.core.table.TableState;

/** The rows that some commits changed, as the change feed and a row's history show them. */
final class ChangedRows {
  static final String COMMITTED_AT = "_committed_at";

  private static final int FIRST_OWN_ID = Integer.MAX_VALUE - 1000;
  private static final Types.NestedField SIGN =
      Types.NestedField.required(FIRST_OWN_ID, "serac sign", Types.IntegerType.get());
  private static final Types.NestedField ORDINAL =
      Types.NestedField.required(FIRST_OWN_ID + 1, "serac ordinal", Types.IntegerType.get());
  private static final Types.NestedField COMMIT =
      Types.NestedField.required(FIRST_OWN_ID + 2, "serac commit", Types.LongType.get());
  private static final Types.NestedField TIME =
      Types.NestedField.required(FIRST_OWN_ID + 3, "serac time", Types.TimestampType.withZone());

  /** What is shown as the work of one commit. */
  record Commit(Snapshot snapshot, FileDifference files) {}

  private final TableState table;
  private final List<ColumnPath> key;
  private final Function<Progress, List<Commit>> finder;
  private @Nullable List<Commit> commits;

  /** {@code finder} gives the commits, oldest first, and is asked only when rows are read. */
  ChangedRows(TableState table, List<ColumnPath> key, Function<Progress, List<Commit>> finder) {
    this.table = table;
    this.key = key.stream().map(column -> RowKeys.scalar(table.schema(), column)).toList();
    this.finder = finder;
  }

  /** The table's columns, the change's type and its commit. */
  Source feed(String name) {
    return view(name, "true", "", List.of(ChangeFeed.TYPE, ChangeFeed.COMMIT));
  }

  /**
   * The same with the commit's time, for the rows that satisfy a condition.
   *
   * @param withinKey whether both halves of an update are sure to satisfy it alike. Otherwise they
   *     are paired first, and shown if either does.
   */
  Source history(String name, String condition, boolean withinKey) {
    String bracketed = "(" + condition + "\n)";
    return view(
        name,
        withinKey ? bracketed : "true",
        withinKey ? "" : "QUALIFY bool_or(%s) OVER commit_and_key".formatted(bracketed),
        List.of(ChangeFeed.TYPE, ChangeFeed.COMMIT, COMMITTED_AT));
  }

  /**
   * Equal rows that go and come cancel out, which a commit that only adds or only removes is
   * spared. Every byte of a row counts there, so the sign is small and the commit joins afterwards.
   * A key that then loses one row and gains one was updated.
   */
  private Source view(String name, String where, String qualify, List<String> added) {
    added.forEach(this::requireNoColumn);
    List<RowEquality.Column> columns =
        table.schema().columns().stream()
            .map(column -> new RowEquality.Column(quoted(column), column.type()))
            .toList();
    String sign = quoted(SIGN);
    String values = columns.stream().map(RowEquality.Column::sql).collect(joining(", "));
    String group =
        quoted(ORDINAL) + key.stream().map(column -> ", t." + column.toSql()).collect(joining());
    String sql =
        """
        WITH net AS (%1$s)
        SELECT %2$s,
          CASE WHEN %3$s THEN if(%4$s < 0, 'UPDATE_BEFORE', 'UPDATE_AFTER') ELSE if(%4$s < 0, 'DELETE', 'INSERT') END AS %5$s
        FROM (
          SELECT * EXCLUDE (%4$s), unnest(repeat([sign(%4$s)], abs(%4$s))) AS %4$s FROM net
          UNION ALL SELECT * EXCLUDE (%4$s), %4$s FROM one_sided AS t WHERE %6$s) AS t
        JOIN commits USING (%9$s)
        WINDOW commit_and_key AS (PARTITION BY %7$s)
        %8$s
        ORDER BY %7$s, t.%4$s"""
            .formatted(
                RowEquality.net(
                    "(SELECT * REPLACE (%1$s::SMALLINT AS %1$s) FROM two_sided AS t WHERE %2$s)"
                        .formatted(sign, where),
                    columns,
                    List.of(quoted(ORDINAL)),
                    sign),
                values,
                key.isEmpty()
                    ? "false"
                    : "sum(%1$s) OVER commit_and_key = 0 AND count(*) OVER commit_and_key = 2"
                        .formatted(sign),
                sign,
                "%s, %s AS %s".formatted(ChangeFeed.TYPE, quoted(COMMIT), ChangeFeed.COMMIT)
                    + (added.contains(COMMITTED_AT)
                        ? ", " + quoted(TIME) + " AS " + COMMITTED_AT
                        : ""),
                where,
                group,
                qualify,
                quoted(ORDINAL));
    Sources none = reference -> Optional.empty();
    return new Source.View(
        name,
        sql,
        none.with("two_sided", rows(FileDifference::mayHoldCopies))
            .with("one_sided", rows(files -> !files.mayHoldCopies()))
            .with("commits", new Source.Computed(new Schema(ORDINAL, COMMIT, TIME), this::facts)));
  }

  private void requireNoColumn(String name) {
    if (table.schema().caseInsensitiveFindField(name) != null) {
      throw new SeracException(
          tr(
              "%s has a column %s, which the change feed adds too. Rename the column.",
              table.table().sqlName(), name));
    }
  }

  private Source rows(Predicate<FileDifference> wanted) {
    return new Source.Parts(
        table,
        TypeUtil.join(table.schema(), new Schema(SIGN, ORDINAL)),
        progress -> {
          List<Commit> all = commits(progress);
          List<FilePart> parts = new ArrayList<>();
          for (int ordinal = 0; ordinal < all.size(); ordinal++) {
            Commit commit = all.get(ordinal);
            if (wanted.test(commit.files())) {
              parts.addAll(commit.files().gone().marked(marks(ordinal, -1)));
              parts.addAll(commit.files().come().marked(marks(ordinal, 1)));
            }
          }
          return parts;
        });
  }

  private synchronized List<Commit> commits(Progress progress) {
    if (commits == null) {
      commits = finder.apply(progress);
    }
    return commits;
  }

  private static Map<Integer, Object> marks(int ordinal, int sign) {
    return Map.of(SIGN.fieldId(), sign, ORDINAL.fieldId(), ordinal);
  }

  /** Each commit's id and time, by its ordinal. */
  private CloseableIterable<Record> facts(Schema columns, Progress progress) {
    List<Record> records = new ArrayList<>();
    for (Commit commit : commits(progress)) {
      Map<String, Object> facts =
          Map.of(
              ORDINAL.name(),
              records.size(),
              COMMIT.name(),
              commit.snapshot().snapshotId(),
              TIME.name(),
              DateTimeUtil.timestamptzFromMicros(commit.snapshot().timestampMillis() * 1000));
      Record record = GenericRecord.create(columns);
      columns.columns().forEach(column -> record.setField(column.name(), facts.get(column.name())));
      records.add(record);
    }
    return CloseableIterable.withNoopClose(records);
  }

  private static String quoted(Types.NestedField column) {
    return Sql.quotedName(column.name());
  }
}
