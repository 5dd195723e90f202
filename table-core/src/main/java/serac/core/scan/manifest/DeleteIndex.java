package serac.core.scan.manifest;

import static serac.core.text.Messages.tr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.util.ContentFileUtil;
import serac.core.Parallel;
import serac.core.Progress;
import serac.core.scan.LiveFile;
import serac.core.scan.Partition;
import serac.core.scan.prune.FlatSchema;
import serac.core.storage.TableFiles;
import serac.core.table.TableState;

/**
 * Which delete files apply to which data file, by the spec's rules. Iceberg's own index is private
 * to its planner, and misses deletes when a moved table spells one file in two ways.
 */
public final class DeleteIndex {
  /** Equality deletes that compare the same fields and cover the same files. */
  public record EqualityGroup(List<Integer> fieldIds, List<DeleteFile> files) {}

  private final TableFiles files;

  /** Present when the catalog says which deletes apply, and manifests are not read. */
  private final Optional<Function<LiveFile, List<DeleteFile>>> fromServer;

  /** Equal groups are one object, so that their keys are loaded once. */
  private final Map<List<String>, EqualityGroup> serverGroups = new ConcurrentHashMap<>();

  private final Map<String, List<DeleteFile>> positionsByFile = new HashMap<>();
  private final Map<Partition, List<DeleteFile>> positionsByPartition = new HashMap<>();
  private final Map<Partition, Map<List<Integer>, EqualityGroup>> equalitiesByPartition =
      new HashMap<>();
  private final Map<List<Integer>, EqualityGroup> globalEqualities = new HashMap<>();

  public DeleteIndex(TableState state, DeleteManifestCache known, Progress progress) {
    this.files = state.table().files();
    this.fromServer =
        state
            .table()
            .serverPlanner()
            .map(
                server ->
                    file ->
                        server.deletesOf(
                            state.snapshot().orElseThrow().snapshotId(), file.location()));
    if (fromServer.isPresent()) {
      return;
    }
    FlatSchema flat = new FlatSchema(state.table(), List.of());
    List<ManifestFile> manifests =
        state.manifests().stream()
            .filter(manifest -> manifest.content() == ManifestContent.DELETES)
            .toList();
    for (List<DeleteFile> deletes :
        Parallel.map(
            manifests,
            tr("Reading delete manifests"),
            progress,
            manifest -> known.get(manifest, files, flat))) {
      deletes.forEach(delete -> add(delete, flat.spec(delete.specId())));
    }
  }

  private void add(DeleteFile delete, PartitionSpec spec) {
    Partition partition = Partition.of(delete, spec);
    if (delete.content() == FileContent.EQUALITY_DELETES) {
      (spec.isUnpartitioned()
              ? globalEqualities
              : equalitiesByPartition.computeIfAbsent(partition, none -> new HashMap<>()))
          .computeIfAbsent(
              delete.equalityFieldIds().stream().sorted().toList(),
              ids -> new EqualityGroup(ids, new ArrayList<>()))
          .files()
          .add(delete);
      return;
    }
    String target = ContentFileUtil.referencedDataFileLocation(delete);
    (target == null
            ? positionsByPartition.computeIfAbsent(partition, none -> new ArrayList<>())
            : positionsByFile.computeIfAbsent(files.identity(target), none -> new ArrayList<>()))
        .add(delete);
  }

  /** The file's deletion vector, which replaces its position delete files, or else those. */
  public List<DeleteFile> positionDeletes(LiveFile file) {
    if (fromServer.isPresent()) {
      return fromServer.get().apply(file).stream()
          .filter(delete -> delete.content() == FileContent.POSITION_DELETES)
          .toList();
    }
    List<DeleteFile> own =
        positionsByFile.isEmpty()
            ? List.of()
            : positionsByFile.getOrDefault(files.identity(file.location()), List.of());
    List<DeleteFile> all =
        Stream.concat(
                own.stream(),
                positionsByPartition.getOrDefault(file.partition(), List.of()).stream())
            .filter(delete -> delete.dataSequenceNumber() >= file.sequenceNumber())
            .toList();
    List<DeleteFile> vectors = all.stream().filter(ContentFileUtil::isDV).toList();
    return vectors.isEmpty() ? all : vectors;
  }

  /** The groups in which some delete is newer than the file. */
  public List<EqualityGroup> equalityDeletes(LiveFile file) {
    if (fromServer.isPresent()) {
      return equalityGroups(fromServer.get().apply(file));
    }
    return Stream.concat(
            globalEqualities.values().stream(),
            equalitiesByPartition.getOrDefault(file.partition(), Map.of()).values().stream())
        .filter(
            group ->
                group.files().stream()
                    .anyMatch(delete -> delete.dataSequenceNumber() > file.sequenceNumber()))
        .toList();
  }

  private List<EqualityGroup> equalityGroups(List<DeleteFile> planned) {
    return planned.stream()
        .filter(delete -> delete.content() == FileContent.EQUALITY_DELETES)
        .map(ServerPlannedFiles::newerThanData)
        .collect(
            Collectors.groupingBy(delete -> delete.equalityFieldIds().stream().sorted().toList()))
        .entrySet()
        .stream()
        .map(
            group ->
                serverGroups.computeIfAbsent(
                    group.getValue().stream().map(DeleteFile::location).toList(),
                    locations -> new EqualityGroup(group.getKey(), group.getValue())))
        .toList();
  }
}
