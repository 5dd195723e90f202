package serac.core.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.FanoutDataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import serac.core.Progress;
import serac.core.catalog.Connection;
import serac.core.catalog.Places;
import serac.core.change.PendingChange;
import serac.core.settings.ConnectionSpec;
import serac.core.settings.Home;
import serac.core.statement.StatementText;
import serac.core.statement.Statements;
import serac.core.storage.LocalStorage;
import serac.core.table.OpenTable;
import serac.core.workbench.SqlSession;
import serac.core.workbench.Workbench;

/**
 * An unlocked catalog in a temporary folder, filled with Iceberg's library rather than with Serac.
 */
public final class TestLake implements AutoCloseable {
  /** Shared by all tests, with the home that the build gives them. */
  public static final Workbench WORKBENCH = new Workbench(Home.fromEnvironment());

  private final Connection connection;

  private TestLake(Path place) {
    this(Places.specFor(place.toString(), Map.of()));
  }

  /** Any catalog, which gets the namespace {@code db}. */
  public TestLake(ConnectionSpec spec) {
    connection = Connection.openForWriting(spec);
    SupportsNamespaces namespaces = (SupportsNamespaces) connection.writableCatalog();
    if (!namespaces.namespaceExists(Namespace.of("db"))) {
      namespaces.createNamespace(Namespace.of("db"));
    }
  }

  /** A SQLite catalog, {@code catalog.db}, with the namespace {@code db}. */
  public static TestLake sqlite(Path folder) {
    return new TestLake(folder.resolve("catalog.db"));
  }

  /** A warehouse of folder tables with the namespace {@code db}. */
  public static TestLake warehouse(Path folder) {
    new LocalStorage().createFolder(folder.toString());
    return new TestLake(folder);
  }

  public Connection connection() {
    return connection;
  }

  /** Creates {@code db.name}; the properties alternate keys and values. */
  public Table create(String name, Schema schema, PartitionSpec spec, String... properties) {
    Catalog.TableBuilder table =
        connection
            .writableCatalog()
            .buildTable(TableIdentifier.of("db", name), schema)
            .withPartitionSpec(spec);
    for (int i = 0; i < properties.length; i += 2) {
      table.withProperty(properties[i], properties[i + 1]);
    }
    return table.create();
  }

  public Table create(String name, Schema schema, String... properties) {
    return create(name, schema, PartitionSpec.unpartitioned(), properties);
  }

  /** The library's own, writable view of {@code db.name}. */
  public Table library(String name) {
    return connection.writableTable(TableIdentifier.of("db", name));
  }

  public OpenTable open(String name) {
    return OpenTable.load(connection, TableIdentifier.of("db", name));
  }

  /** A row of generic values, in which a list stands for a struct's values too. */
  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** Commits the rows to main as one snapshot, with a file per partition. */
  public static List<DataFile> append(Table table, List<?>... rows) {
    List<DataFile> files = write(table, List.of(rows));
    AppendFiles append = table.newFastAppend();
    files.forEach(append::appendFile);
    append.commit();
    return files;
  }

  /** Writes the rows in the table's format, a file per partition, without committing them. */
  public static List<DataFile> write(Table table, List<? extends List<?>> rows) {
    FanoutDataWriter<Record> writer =
        new FanoutDataWriter<>(
            new GenericFileWriterFactory.Builder(table).build(),
            fileNames(table),
            table.io(),
            Long.MAX_VALUE);
    try (writer) {
      for (List<?> row : rows) {
        Record record = record(table.schema().asStruct(), row);
        PartitionKey key = new PartitionKey(table.spec(), table.schema());
        key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(record));
        writer.write(record, table.spec(), table.spec().isUnpartitioned() ? null : key);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.result().dataFiles();
  }

  public static OutputFileFactory fileNames(Table table) {
    return OutputFileFactory.builderFor(table, 0, 0).build();
  }

  public static Record record(Types.StructType type, List<?> values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.size(); i++) {
      Type field = type.fields().get(i).type();
      record.set(
          i,
          field.isStructType() && values.get(i) instanceof List<?> struct
              ? record(field.asStructType(), struct)
              : values.get(i));
    }
    return record;
  }

  @Override
  public void close() {
    connection.close();
  }

  /** Runs the statements through Serac, committing each change, and returns the last one's rows. */
  public List<List<Object>> sql(String script) {
    SqlSession session = WORKBENCH.sql(connection);
    List<List<Object>> last = List.of();
    for (StatementText statement : StatementText.split(script)) {
      try (SqlSession.Answer answer = session.run(statement, Progress.none())) {
        if (answer instanceof SqlSession.Pending pending) {
          pending.change().commit(Progress.none());
        }
        last =
            answer instanceof SqlSession.Result result
                ? result.rows().take(Integer.MAX_VALUE)
                : List.of();
      }
    }
    return last;
  }

  /** Takes a statement as far as its review. */
  public PendingChange review(String statement) {
    return WORKBENCH.review(Statements.parseChange(statement), connection, Progress.none());
  }
}
