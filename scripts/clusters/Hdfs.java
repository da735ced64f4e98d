import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** Runs HDFS on loopback until it is killed, with its files under {@code test.build.data}. */
final class Hdfs {
  private Hdfs() {}

  public static void main(String[] args) {
    try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(new HdfsConfiguration()).build()) {
      cluster.waitActive();
      System.out.println("Ready at hdfs://127.0.0.1:" + cluster.getNameNodePort());
      Thread.currentThread().join();
    } catch (Exception | Error e) {
      // The threads of a half-started cluster would keep the process alive.
      e.printStackTrace();
      System.exit(1);
    }
  }
}
