package serac.app.connection;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.stream.Stream;
import serac.core.spark.SparkServer;
import serac.core.storage.AwsSettings;
import serac.core.storage.HadoopSettings;

/** A connection property that has a field of its own. */
record Setting(String key, String label, String hint) {
  /** Where tables' files are, which any kind of catalog may need. */
  static List<Setting> ofS3() {
    return List.of(
        new Setting(AwsSettings.REGION, tr("Region"), "eu-west-1"),
        new Setting(
            AwsSettings.ENDPOINT, tr("Endpoint"), tr("Only for a store other than Amazon's")),
        new Setting(AwsSettings.PROFILE, tr("AWS profile"), tr("Or the keys below")),
        new Setting(AwsSettings.ACCESS_KEY, tr("Access key"), ""),
        new Setting(AwsSettings.SECRET_KEY, tr("Secret key"), ""));
  }

  /** Where big jobs run. */
  static List<Setting> ofSpark() {
    return List.of(
        new Setting(SparkServer.REMOTE, tr("Spark Connect server"), "sc://host:15002"),
        new Setting(
            SparkServer.CATALOG, tr("Catalog on the server"), tr("Its default catalog if empty")),
        new Setting(SparkServer.TOKEN, tr("Spark token"), ""),
        new Setting(SparkServer.MIN_BYTES, tr("Smallest job, in bytes"), tr("Every job if empty")));
  }

  static Setting ofHadoop() {
    return new Setting(
        HadoopSettings.FOLDER,
        tr("Hadoop folder"),
        tr("With core-site.xml; $HADOOP_CONF_DIR if empty"));
  }

  static List<Setting> ofStorage() {
    return Stream.concat(ofS3().stream(), Stream.of(ofHadoop())).toList();
  }
}
