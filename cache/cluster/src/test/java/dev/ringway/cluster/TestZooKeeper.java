package dev.ringway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.testkit.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.server.DataTree.ProcessTxnResult;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ServerCnxn.DisconnectReason;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A real ZooKeeper server in this process. */
final class TestZooKeeper implements AutoCloseable {
  private final int port = Ports.free();
  private final AtomicReference<Runnable> onLostReply = new AtomicReference<>();
  private Path folder;
  private ZooKeeperServer server;
  private ServerCnxnFactory listener;

  TestZooKeeper(Path folder) throws Exception {
    System.setProperty("zookeeper.preAllocSize", "64");
    System.setProperty("zookeeper.forceSync", "no");
    this.folder = folder;
    start();
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  void start() throws IOException, InterruptedException {
    server =
        new ZooKeeperServer(folder.toFile(), folder.toFile(), 250) {
          @Override
          public ProcessTxnResult processTxn(Request request) {
            ProcessTxnResult result = super.processTxn(request);
            boolean wroteState =
                request.type == OpCode.multi
                    && result.multiResult.stream()
                        .anyMatch(part -> part.path != null && part.path.endsWith("/state"));
            Runnable then = wroteState ? onLostReply.getAndSet(null) : null;
            if (then != null) {
              request.cnxn.close(DisconnectReason.CONNECTION_CLOSE_FORCED);
              then.run();
            }
            return result;
          }
        };
    listener =
        ServerCnxnFactory.createFactory(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    listener.startup(server);
  }

  void startEmpty() throws IOException, InterruptedException {
    folder = Files.createTempDirectory(folder, "empty");
    start();
  }

  /** Cuts the connection that next writes a state, after the write and before its reply. */
  void loseNextReplyToAStateWrite(Runnable then) {
    onLostReply.set(then);
  }

  void expireSessions() {
    Set.copyOf(server.getZKDatabase().getSessions()).forEach(server::expire);
  }

  String read(String path) {
    return new String(server.getZKDatabase().getNode(path).getData(), UTF_8);
  }

  Set<String> children(String path) {
    return Set.copyOf(server.getZKDatabase().getNode(path).getChildren());
  }

  void delete(String path) throws Exception {
    try (ZooKeeper client = new ZooKeeper(address(), 5000, event -> {})) {
      client.delete(path, -1);
    }
  }

  void write(String path, String text) throws Exception {
    try (ZooKeeper client = new ZooKeeper(address(), 5000, event -> {})) {
      client.setData(path, text.getBytes(UTF_8), -1);
    }
  }

  @Override
  public void close() throws IOException {
    listener.shutdown();
    server.getTxnLogFactory().close();
  }
}
