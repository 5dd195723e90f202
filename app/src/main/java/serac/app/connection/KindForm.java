package serac.app.connection;

import static serac.core.text.Messages.tr;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import serac.core.catalog.ConnectionKind;
import serac.core.storage.AwsSettings;

/**
 * What the dialog asks for one kind of connection.
 *
 * @param example what the place looks like
 */
record KindForm(
    ConnectionKind kind,
    String title,
    Ikon icon,
    String example,
    String remark,
    List<Setting> settings) {
  static List<KindForm> all() {
    return Stream.of(ConnectionKind.values()).map(KindForm::of).toList();
  }

  static KindForm of(ConnectionKind kind) {
    Setting warehouse = new Setting("warehouse", tr("Warehouse"), tr("The folder for new tables"));
    return switch (kind) {
      case LOCAL ->
          new KindForm(
              kind,
              tr("Folder or SQLite"),
              Feather.FOLDER,
              "/data/warehouse",
              tr("A table or warehouse folder, a metadata file or a SQLite catalog."),
              List.of());
      case REST ->
          new KindForm(
              kind,
              tr("REST catalog"),
              Feather.GLOBE,
              "https://host/api/catalog",
              tr(
                  "Such as Polaris, Lakekeeper, Nessie or Unity. Log in with a token or with client credentials."),
              List.of(
                  new Setting("warehouse", tr("Warehouse"), tr("If the server has several")),
                  new Setting("token", tr("Token"), ""),
                  new Setting("credential", tr("Client credentials"), "id:secret"),
                  new Setting(
                      "oauth2-server-uri", tr("Token endpoint"), tr("The catalog's own if empty")),
                  new Setting("scope", tr("Scope"), "catalog")));
      case POSTGRESQL ->
          new KindForm(
              kind,
              "PostgreSQL",
              Feather.DATABASE,
              "jdbc:postgresql://host:5432/database",
              tr("The database of an Iceberg JDBC catalog."),
              List.of(
                  new Setting("jdbc.user", tr("User"), ""),
                  new Setting("jdbc.password", tr("Password"), ""),
                  warehouse,
                  new Setting(
                      "catalog-name", tr("Catalog name"), tr("If the database holds several"))));
      case HIVE ->
          new KindForm(
              kind,
              "Hive Metastore",
              Feather.HEXAGON,
              "thrift://host:9083",
              tr("For Kerberos, run kinit first."),
              List.of(warehouse, Setting.ofHadoop()));
      case GLUE ->
          new KindForm(
              kind,
              "AWS Glue",
              Feather.CLOUD,
              "glue:eu-west-1",
              tr("The region of the catalog. Glue and S3 share one login."),
              Stream.concat(
                      Stream.of(warehouse),
                      Setting.ofS3().stream()
                          .filter(
                              each ->
                                  !Set.of(AwsSettings.REGION, AwsSettings.ENDPOINT)
                                      .contains(each.key())))
                  .toList());
      case HDFS ->
          new KindForm(
              kind,
              tr("Folder on HDFS"),
              Feather.SERVER,
              "hdfs://namenode:8020/warehouse",
              tr("A Hadoop warehouse, or one table. For Kerberos, run kinit first."),
              List.of(Setting.ofHadoop()));
      case S3 ->
          new KindForm(
              kind,
              tr("Folder on S3"),
              Feather.BOX,
              "s3://bucket/warehouse",
              tr("Read-only. To change a table on S3, connect to its catalog."),
              Setting.ofS3());
    };
  }

  /** The storage settings that are not among this kind's own. */
  List<Setting> storage() {
    return kind == ConnectionKind.HDFS || kind == ConnectionKind.S3
        ? List.of()
        : Setting.ofStorage().stream().filter(each -> !settings.contains(each)).toList();
  }

  List<String> keys() {
    return Stream.of(settings, storage(), Setting.ofSpark())
        .flatMap(List::stream)
        .map(Setting::key)
        .toList();
  }
}
