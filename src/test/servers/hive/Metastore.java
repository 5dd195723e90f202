import java.net.InetSocketAddress;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * A Hive Metastore on the given port, until standard input ends. Hive's own main class is not used
 * because it listens on every interface.
 */
public class Metastore {
  public static void main(String[] arguments) throws Exception {
    System.setProperty("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hive;create=true");
    HiveConf conf = new HiveConf();
    conf.set("hive.metastore.warehouse.dir", new java.io.File("warehouse").toURI().toString());
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("hive.metastore.try.direct.sql", "false");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    // Iceberg's documentation asks for this, since Hive would refuse to reorder columns.
    conf.set("hive.metastore.disallow.incompatible.col.type.changes", "false");
    TxnDbUtil.prepDb(conf);
    var handler =
        RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf), false);
    var socket =
        new TServerSocket(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])));
    var server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler)));
    new Thread(server::serve).start();
    System.out.println("Serving");
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
