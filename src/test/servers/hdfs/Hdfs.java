import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A name node on the given port of 127.0.0.1 and one data node, until standard input ends. */
public class Hdfs {
  public static void main(String[] arguments) throws Exception {
    new MiniDFSCluster.Builder(new Configuration(), new File("dfs").getAbsoluteFile())
        .nameNodePort(Integer.parseInt(arguments[0]))
        .build()
        .waitActive();
    System.out.println("Serving");
    System.in.readAllBytes();
    Runtime.getRuntime().halt(0);
  }
}
