package serac.core.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static serac.core.testing.TestLake.row;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.change.PendingChange;
import serac.core.statement.Statements;
import serac.core.storage.LocalStorage;
import serac.core.storage.Storage;
import serac.core.testing.TestLake;

class FullDiskTest {
  @TempDir Path folder;
  private final AtomicLong free = new AtomicLong();

  /** Lets the disk fill up at each stage of a commit in turn, until there is room for all of it. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anInsertLandsWholeOrNotAtAll(boolean sqlite) {
    try (TestLake lake = sqlite ? TestLake.sqlite(folder) : TestLake.warehouse(folder);
        Connection filling = new Connection(lake.connection().spec(), backend(sqlite))) {
      TestLake.append(
          lake.create(
              "t", new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get()))),
          row(1));
      filling.setUnlocked(true);
      Set<String> messages = new HashSet<>();
      for (long room = 0; lake.open("t").metadata().snapshots().size() == 1; room += 1000) {
        assertThat(room).isLessThan(100_000);
        free.set(room);
        try (PendingChange insert =
            TestLake.WORKBENCH.review(
                Statements.parseChange("INSERT INTO db.t VALUES (2)"), filling, Progress.none())) {
          insert.commit(Progress.none());
        } catch (SeracException e) {
          messages.add(e.getMessage());
          assertThat(lake.sql("SELECT id FROM db.t")).containsExactly(row(1));
        }
      }

      assertThat(messages)
          .isNotEmpty()
          .allMatch(message -> message.contains("No space left on device"));
      assertThat(lake.sql("SELECT id FROM db.t ORDER BY id")).containsExactly(row(1), row(2));
    }
  }

  private Backend backend(boolean sqlite) {
    Storage disk = new SmallDisk(new LocalStorage(), free);
    return sqlite
        ? new JdbcBackend(
            Map.of(
                "uri",
                "jdbc:sqlite:" + folder.resolve("catalog.db"),
                "warehouse",
                folder.toString()),
            disk,
            UnaryOperator.identity())
        : FolderBackend.open(folder.toString(), disk);
  }

  private record SmallDisk(Storage real, AtomicLong free) implements Storage {
    @Override
    public OutputFile newOutputFile(String location) {
      return new SmallFile(real.newOutputFile(location), free);
    }

    @Override
    public InputFile newInputFile(String location) {
      return real.newInputFile(location);
    }

    @Override
    public void deleteFile(String location) {
      real.deleteFile(location);
    }

    @Override
    public Map<String, String> properties() {
      return Map.of();
    }

    @Override
    public List<Entry> list(String folder) {
      return real.list(folder);
    }

    @Override
    public boolean isFolder(String location) {
      return real.isFolder(location);
    }

    @Override
    public void createFolder(String location) {
      real.createFolder(location);
    }

    @Override
    public boolean deleteEmptyFolder(String location) {
      return real.deleteEmptyFolder(location);
    }

    @Override
    public boolean publish(String finished, String target) {
      return real.publish(finished, target);
    }
  }

  private record SmallFile(OutputFile real, AtomicLong free) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return limited(real.create());
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return limited(real.createOrOverwrite());
    }

    @Override
    public String location() {
      return real.location();
    }

    @Override
    public InputFile toInputFile() {
      return real.toInputFile();
    }

    private PositionOutputStream limited(PositionOutputStream out) {
      return new PositionOutputStream() {
        @Override
        public void write(int value) throws IOException {
          if (free.decrementAndGet() < 0) {
            throw new IOException("No space left on device");
          }
          out.write(value);
        }

        @Override
        public long getPos() throws IOException {
          return out.getPos();
        }

        @Override
        public void close() throws IOException {
          out.close();
        }
      };
    }
  }
}
