package serac.core.scan.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.hadoop.HadoopStreams;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;
import serac.core.filter.Condition;
import serac.core.scan.prune.IcebergPredicates;

/**
 * The stripes of an ORC file that a condition leaves, by the statistics in its footer. Only
 * top-level integers, strings, dates and timestamps count, in columns that carry their field id.
 */
final class OrcStripes {
  /** Writers and readers disagree on the calendar before this. */
  private static final LocalDate FIRST_SURE_DAY = LocalDate.of(1583, 1, 1);

  /** Statistics may leave out part of a second, and be a second out before 1970. */
  private static final int SECONDS_IN_DOUBT = 2;

  record Stripe(long offset, long bytes, long firstPosition, long rows) {}

  private OrcStripes() {}

  /** Empty unless some stripe is ruled out. */
  static Optional<List<Stripe>> kept(InputFile file, Condition condition, Schema columns)
      throws IOException {
    try (Reader reader = open(file)) {
      List<StripeInformation> stripes = reader.getStripes();
      List<StripeStatistics> statistics =
          stripes.size() < 2 ? List.of() : reader.getStripeStatistics();
      if (statistics.size() != stripes.size()) {
        return Optional.empty();
      }
      Map<Types.NestedField, Integer> tested = tested(reader.getSchema(), condition, columns);
      Schema schema = new Schema(List.copyOf(tested.keySet()));
      InclusiveMetricsEvaluator filter =
          new InclusiveMetricsEvaluator(schema, IcebergPredicates.inSchema(condition, schema));
      List<Stripe> kept = new ArrayList<>();
      long first = 0;
      for (int i = 0; i < stripes.size(); i++) {
        StripeInformation stripe = stripes.get(i);
        long rows = stripe.getNumberOfRows();
        if (filter.eval(described(rows, statistics.get(i).getColumnStatistics(), tested))) {
          kept.add(new Stripe(stripe.getOffset(), stripe.getLength(), first, rows));
        }
        first += rows;
      }
      return Optional.of(kept).filter(some -> some.size() < stripes.size());
    }
  }

  /** ORC reads through Hadoop's interfaces alone. */
  private static Reader open(InputFile file) throws IOException {
    FilterFileSystem onlyThisFile =
        new FilterFileSystem() {
          @Override
          public FSDataInputStream open(Path unused) {
            return new FSDataInputStream(HadoopStreams.wrap(file.newStream()));
          }
        };
    return OrcFile.createReader(
        new Path("data.orc"),
        OrcFile.readerOptions(new Configuration(false))
            .filesystem(onlyThisFile)
            .maxLength(file.getLength())
            .useUTCTimestamp(true));
  }

  /** The condition's columns that the file has, with ORC's number for each. */
  private static Map<Types.NestedField, Integer> tested(
      TypeDescription stored, Condition condition, Schema columns) {
    Map<Types.NestedField, Integer> tested = new HashMap<>();
    for (int id : condition.tests().map(Condition.Test::fieldId).toList()) {
      Types.NestedField column = columns.asStruct().field(id);
      for (TypeDescription each : stored.getChildren()) {
        if (column != null && Integer.toString(id).equals(each.getAttributeValue("iceberg.id"))) {
          tested.put(column, each.getId());
        }
      }
    }
    return tested;
  }

  /** The stripe as if it were a file. */
  private static DataFile described(
      long rows, ColumnStatistics[] statistics, Map<Types.NestedField, Integer> tested) {
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    tested.forEach(
        (column, number) -> {
          List<?> bounds = bounds(column.type(), statistics[number]);
          if (!bounds.isEmpty()) {
            lower.put(column.fieldId(), Conversions.toByteBuffer(column.type(), bounds.get(0)));
            upper.put(column.fieldId(), Conversions.toByteBuffer(column.type(), bounds.get(1)));
          }
        });
    return DataFiles.builder(PartitionSpec.unpartitioned())
        .withPath("stripe")
        .withFormat(FileFormat.ORC)
        .withFileSizeInBytes(0)
        .withMetrics(new Metrics(rows, null, null, null, null, lower, upper))
        .build();
  }

  /** The least and the greatest value in Iceberg's internal form, or neither. */
  private static List<?> bounds(Type type, ColumnStatistics found) {
    if (found.getNumberOfValues() == 0) {
      return List.of();
    } else if (type instanceof Types.LongType && found instanceof IntegerColumnStatistics longs) {
      return List.of(longs.getMinimum(), longs.getMaximum());
    } else if (type instanceof Types.IntegerType && found instanceof IntegerColumnStatistics ints) {
      return List.of((int) ints.getMinimum(), (int) ints.getMaximum());
    } else if (type instanceof Types.StringType
        && found instanceof StringColumnStatistics text
        && text.getMinimum() != null
        && text.getMaximum() != null) {
      return List.of(text.getMinimum(), text.getMaximum());
    } else if (type instanceof Types.DateType
        && found instanceof DateColumnStatistics days
        && days.getMinimumDayOfEpoch() >= FIRST_SURE_DAY.toEpochDay()) {
      return List.of((int) days.getMinimumDayOfEpoch(), (int) days.getMaximumDayOfEpoch());
    } else if (type instanceof Types.TimestampType
        && found instanceof TimestampColumnStatistics times
        && times.getMinimumUTC() != null
        && times.getMaximumUTC() != null) {
      long least = micros(times.getMinimumUTC().toInstant().minusSeconds(SECONDS_IN_DOUBT));
      long greatest = micros(times.getMaximumUTC().toInstant().plusSeconds(SECONDS_IN_DOUBT));
      return DateTimeUtil.microsToDays(least) >= FIRST_SURE_DAY.toEpochDay()
          ? List.of(least, greatest)
          : List.of();
    }
    return List.of();
  }

  /** Past what a long holds, it gives the nearest that one does. */
  private static long micros(Instant time) {
    return TimeUnit.MILLISECONDS.toMicros(time.toEpochMilli());
  }
}
