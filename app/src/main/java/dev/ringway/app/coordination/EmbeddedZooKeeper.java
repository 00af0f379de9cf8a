package dev.ringway.app.coordination;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Origin;
import dev.ringway.cluster.Coordinator;
import dev.ringway.transport.Address;
import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.jmx.MBeanRegistry;
import org.apache.zookeeper.jmx.ZKMBeanInfo;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.util.ServiceUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A ZooKeeper server of one member, on loopback, with its data in the data directory. */
final class EmbeddedZooKeeper implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedZooKeeper.class);

  /** Sessions may last from 2 to 20 ticks, and expire on a tick. */
  private static final int TICK_MILLIS = 250;

  private static final int MAX_CONNECTIONS = 1000;

  /** Renewals write for ever, so logs are short and soon purged. Sizes are in KiB. */
  private static final Map<String, String> TUNING =
      Map.of(
          "zookeeper.preAllocSize", "64",
          "zookeeper.snapCount", "2000",
          "zookeeper.nio.numSelectorThreads", "1",
          "zookeeper.nio.numWorkerThreads", "0");

  private final String ownersPassword = UUID.randomUUID().toString();
  private final DataDirectory directory;
  private final ServerCnxnFactory listener;
  private final ZooKeeperServer server;
  private final ScheduledExecutorService purger = Executors.newSingleThreadScheduledExecutor();

  private EmbeddedZooKeeper(DataDirectory directory, @Nullable Integer port)
      throws IOException, InterruptedException {
    this.directory = directory;
    File data = directory.zooKeeperData().toFile();
    server = new OwnedServer(data, Coordinator.identityOf(ownersPassword));
    listener = port == null ? listenAsBefore(directory) : listenAsAsked(port);
    directory.rememberZooKeeperPort(listener.getLocalPort());
    listener.startup(server);
    Future<?> unused = purger.scheduleWithFixedDelay(this::purge, 0, 1, MINUTES);
  }

  static EmbeddedZooKeeper start(Path path, @Nullable Integer port) {
    DataDirectory directory = DataDirectory.lock(path);
    TUNING.forEach(System.getProperties()::putIfAbsent);
    MBeanRegistry.setInstance(new NoBeans());
    // By default it would end the process, and with it a router that can serve on without it.
    ServiceUtils.setSystemExitProcedure(
        code -> LOG.error("The embedded ZooKeeper has failed; check its disk, then restart"));
    try {
      return new EmbeddedZooKeeper(directory, port);
    } catch (IOException | InterruptedException e) {
      directory.close();
      throw directory.problem(
          ("ZooKeeper cannot use its data (%s); restore the folder from a backup, or move it away"
                  + " and start with --take-over")
              .formatted(e.getMessage()));
    }
  }

  Address.Tcp address() {
    return Address.loopback(listener.getLocalPort());
  }

  /** Opens every ring. It lasts for this run, and is for this process alone. */
  String ownersPassword() {
    return ownersPassword;
  }

  private static ServerCnxnFactory listenAsAsked(int port) throws IOException {
    try {
      return listen(port);
    } catch (BindException e) {
      throw new Origin("--zookeeper-port")
          .failure(
              Failure.FAILED,
              "cannot listen on %d (%s); give another port".formatted(port, e.getMessage()));
    }
  }

  private static ServerCnxnFactory listenAsBefore(DataDirectory directory) throws IOException {
    int before = directory.zooKeeperPort().orElse(0);
    try {
      return listen(before);
    } catch (BindException taken) {
      ServerCnxnFactory listener = listen(0);
      LOG.warn(
          "ZooKeeper's port {} is taken, so it moves to {}. Give that to any other routers",
          before,
          listener.getLocalPort());
      return listener;
    }
  }

  private static ServerCnxnFactory listen(int port) throws IOException {
    return ServerCnxnFactory.createFactory(
        new InetSocketAddress(Address.loopback(port).host(), port), MAX_CONNECTIONS);
  }

  private void purge() {
    try {
      OldLogs.delete(server.getTxnLogFactory());
    } catch (IOException e) {
      LOG.warn("Cannot delete ZooKeeper's old logs: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    purger.shutdown();
    listener.shutdown();
    try {
      server.getTxnLogFactory().close();
    } catch (IOException e) {
      LOG.warn("Cannot close ZooKeeper's log: {}", e.getMessage());
    }
    directory.close();
  }

  /**
   * Whoever has the data directory has its rings, and so needs no old password to set a new one.
   */
  private static final class OwnedServer extends ZooKeeperServer {
    private final String owner;

    OwnedServer(File data, String owner) throws IOException {
      super(data, data, TICK_MILLIS);
      this.owner = owner;
    }

    @Override
    public void checkACL(
        ServerCnxn client,
        List<ACL> acl,
        int permission,
        List<Id> ids,
        String path,
        List<ACL> toSet)
        throws KeeperException.NoAuthException {
      if (ids.stream().noneMatch(id -> id.getId().equals(owner))) {
        super.checkACL(client, acl, permission, ids, path, toSet);
      }
    }
  }

  /** ZooKeeper has no setting that turns JMX off. */
  private static final class NoBeans extends MBeanRegistry {
    @Override
    public void register(ZKMBeanInfo bean, ZKMBeanInfo parent) {}

    @Override
    public void unregister(ZKMBeanInfo bean) {}
  }
}
