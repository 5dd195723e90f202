package serac.core.write;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.types.TypeUtil;
import serac.core.engine.Scratch;
import serac.core.scan.LiveFile;

/** Rows as they were before an update, each with its file and position, in scratch space. */
final class OldRows implements Closeable {
  private final Transport transport;
  private final Path file;
  private final FileAppender<Record> out;

  OldRows(Schema columns, Scratch scratch) throws IOException {
    this.transport =
        new Transport(
            TypeUtil.join(
                columns, new Schema(MetadataColumns.FILE_PATH, MetadataColumns.ROW_POSITION)));
    this.file = scratch.newFile("parquet");
    this.out = Spool.writer(file, transport.schema());
  }

  void add(Record row, LiveFile from, long position) {
    Record placed = GenericRecord.create(transport.table());
    for (int i = 0; i < row.size(); i++) {
      placed.set(i, row.get(i));
    }
    placed.set(row.size(), from.location());
    placed.set(row.size() + 1, position);
    out.add(transport.pack(placed));
  }

  /** What follows FROM to read the rows in carried form, once this is closed. */
  String relation() {
    return Spool.relation(List.of(file));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
