package serac.core.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.puffin.BlobMetadata;
import org.apache.iceberg.puffin.StandardBlobTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.Progress;
import serac.core.SeracException;
import serac.core.testing.SharedFiles;
import serac.core.testing.TestLake;

class PuffinSourceTest {
  private static List<BlobContent> contents(PuffinSource source) {
    return source.footer().blobs().stream().map(source::read).toList();
  }

  @Test
  void otherWritersSketchesAndVectorsGiveWhatTheirFootersRecord() throws IOException {
    List<PuffinSource> files;
    try (Stream<Path> all = Files.walk(SharedFiles.resolve("tables"))) {
      files =
          all.filter(
                  path ->
                      path.toString().matches(".*\\.(stats|puffin)")
                          && !path.toString().contains("bare"))
              .map(PuffinSource::local)
              .toList();
    }
    assertThat(files).hasSizeGreaterThan(4);
    for (PuffinSource file : files) {
      for (BlobMetadata blob : file.footer().blobs()) {
        boolean vector = blob.type().equals(StandardBlobTypes.DV_V1);
        assertThat(
                Long.parseLong(
                    file.read(blob)
                        .facts()
                        .get(vector ? "Deleted rows" : "Distinct values")
                        .replace(",", "")))
            .as(file.location())
            .isCloseTo(
                Long.parseLong(blob.properties().get(vector ? "cardinality" : "ndv")),
                within(vector ? 0L : 1L));
      }
    }
  }

  @Test
  void anUnknownBlobShowsItsContentAndAnotherKindOfFileIsNamed(@TempDir Path folder)
      throws IOException {
    assertThat(
            contents(
                PuffinSource.local(
                    SharedFiles.resolve(
                        "samples/puffin/iceberg/sample-metric-data-compressed-zstd.bin"))))
        .extracting(BlobContent::preview)
        .satisfiesExactly(
            text -> assertThat(text).isEqualTo("abcdefghi"),
            binary -> assertThat(binary).startsWith("0000  73 6f 6d 65"));
    assertThat(
            BlobContent.of(StandardBlobTypes.DV_V1, ByteBuffer.allocate(12)).facts().get("Problem"))
        .contains("magic number");
    Path other = Files.writeString(folder.resolve("notes.txt"), "not a Puffin file at all");
    assertThatThrownBy(() -> PuffinSource.local(other).footer())
        .isInstanceOf(SeracException.class)
        .hasMessageContaining("notes.txt");
  }

  @Test
  void aTableListsEveryPuffinFileThatItRefersTo(@TempDir Path folder) {
    try (TestLake lake = TestLake.sqlite(folder)) {
      lake.sql(
          """
          CREATE TABLE db.t (id int) TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read');
          INSERT INTO db.t VALUES (1), (2), (NULL); DELETE FROM db.t WHERE id = 2;
          ANALYZE TABLE db.t; CREATE INDEX i ON db.t USING BITMAP (id)
          """);
      List<PuffinSource> files = PuffinSource.of(lake.open("t").current(), Progress.none());
      assertThat(files)
          .extracting(file -> file.purpose().replaceAll(" -?\\d+", ""))
          .containsExactly(
              "Statistics of snapshot",
              "Partition sketches of main",
              "Index i",
              "Deletion vectors");
      assertThat(contents(files.get(2)).get(0).facts())
          .containsEntry("Distinct values", "2")
          .containsEntry("Rows with NULL", "1");
      assertThat(contents(files.get(3)).get(0).preview()).isEqualTo("Positions: 1");
    }
  }
}
