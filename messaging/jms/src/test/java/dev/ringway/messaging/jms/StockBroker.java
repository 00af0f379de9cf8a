package dev.ringway.messaging.jms;

import dev.ringway.testkit.Ports;
import java.nio.file.Path;
import java.util.Set;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** A persistent broker on a loopback port, which Ringway has not configured. */
final class StockBroker implements AutoCloseable {
  interface Setup<T> {
    void apply(T target) throws Exception;
  }

  private interface Starter {
    AutoCloseable start(String address) throws Exception;
  }

  /** Where security is on, it allows all but management. */
  private static final class NoManaging implements ActiveMQSecurityManager {
    @Override
    public boolean validateUser(String user, String password) {
      return true;
    }

    @Override
    public boolean validateUserAndRole(
        String user, String password, Set<Role> roles, CheckType check) {
      return check != CheckType.MANAGE;
    }
  }

  private final int port = Ports.free();
  private final Starter starter;
  private AutoCloseable running;

  private StockBroker(Starter starter) {
    this.starter = starter;
    start();
  }

  static StockBroker artemis(Path folder, Setup<Configuration> setup) {
    return new StockBroker(
        address -> {
          ConfigurationImpl config = new ConfigurationImpl();
          config.setBrokerInstance(folder.toFile());
          config
              .setJournalType(JournalType.NIO)
              .setMaxDiskUsage(-1)
              .setSecurityEnabled(false)
              .setJMXManagementEnabled(false)
              .addAcceptorConfiguration("tcp", "tcp://" + address + "?quietPeriod=0");
          setup.apply(config);
          ActiveMQServer server = new ActiveMQServerImpl(config, new NoManaging());
          server.start();
          return server::stop;
        });
  }

  static StockBroker classic(Path folder, Setup<BrokerService> setup) {
    return new StockBroker(
        address -> {
          BrokerService service = new BrokerService();
          service.setBrokerName("classic" + address.replaceAll(".*:", ""));
          service.setDataDirectoryFile(folder.toFile());
          service.setUseJmx(false);
          service.setUseShutdownHook(false);
          KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
          store.setDirectory(folder.toFile());
          service.setPersistenceAdapter(store);
          service.addConnector("tcp://" + address);
          setup.apply(service);
          service.start();
          return service::stop;
        });
  }

  int port() {
    return port;
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  void start() {
    try {
      running = starter.start(address());
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public void close() {
    try {
      running.close();
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }
}
