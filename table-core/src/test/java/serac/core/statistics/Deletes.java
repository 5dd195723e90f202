package serac.core.statistics;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import serac.core.testing.TestLake;

/** Row-level deletes, written with Iceberg's library. */
public final class Deletes {
  private Deletes() {}

  /** Deletes the rows with this value from the partition that {@code like} belongs to. */
  public static void equality(Table table, String column, Object value, List<?> like) {
    Schema key = table.schema().select(column);
    PartitionKey partition = new PartitionKey(table.spec(), table.schema());
    partition.partition(
        new InternalRecordWrapper(table.schema().asStruct())
            .wrap(TestLake.record(table.schema().asStruct(), like)));
    EncryptedOutputFile file = TestLake.fileNames(table).newOutputFile();
    EqualityDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityDeleteRowSchema(key)
            .equalityFieldIds(new int[] {key.columns().get(0).fieldId()})
            .build()
            .newEqualityDeleteWriter(
                file, table.spec(), table.spec().isUnpartitioned() ? null : partition);
    try (writer) {
      writer.write(TestLake.record(key.asStruct(), List.of(value)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  public static void position(Table table, DataFile data, long position, String branch) {
    PartitionSpec spec = table.specs().get(data.specId());
    PositionDeleteWriter<Record> writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(
                TestLake.fileNames(table).newOutputFile(),
                spec,
                spec.isUnpartitioned() ? null : data.partition());
    try (writer) {
      writer.write(PositionDelete.<Record>create().set(data.location(), position));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).toBranch(branch).commit();
  }
}
