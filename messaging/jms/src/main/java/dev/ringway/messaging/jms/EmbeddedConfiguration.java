package dev.ringway.messaging.jms;

import java.util.Map;
import java.util.UUID;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMAcceptorFactory;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.settings.impl.DiskFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.PageFullMessagePolicy;

/** The embedded broker's settings: durable, bounded in memory, and never dropping a message. */
final class EmbeddedConfiguration {
  private static final int MIB = 1 << 20;

  private EmbeddedConfiguration() {}

  static Configuration of(EmbeddedSettings settings, Map<String, Object> inProcess) {
    ConfigurationImpl config = new ConfigurationImpl();
    config.setBrokerInstance(settings.folder().toFile());
    config
        .setName("ringway")
        .setJournalDirectory("journal")
        .setBindingsDirectory("bindings")
        .setPagingDirectory("paging")
        .setLargeMessagesDirectory("large-messages")
        .setJournalType(JournalType.NIO)
        .setJournalPoolFiles(10)
        // Senders gather their own batches, so the journal need not wait its default 3 ms for more.
        .setJournalBufferTimeout_NIO(250_000)
        // The rest of a backlog is paged to disk, and leaves the heap to the application.
        .setGlobalMaxSize(Math.min(256L * MIB, Runtime.getRuntime().maxMemory() / 8))
        .setMaxDiskUsage(-1)
        .setMinDiskFree(256L * MIB)
        .setMessageExpiryScanPeriod(-1)
        .setJMXManagementEnabled(false)
        .setSecurityEnabled(settings.user() != null)
        // The default is public, and would get past any login.
        .setClusterPassword(UUID.randomUUID().toString())
        .addAddressSetting("#", lossless())
        .addAcceptorConfiguration(
            new TransportConfiguration(InVMAcceptorFactory.class.getName(), inProcess));
    Long maxSize = settings.maxSize();
    if (maxSize != null) {
      config.addAddressSetting("ringway.queue.#", limitedTo(maxSize));
      config.addAddressSetting("ringway.topic.#", limitedTo(maxSize));
    }
    String listen = settings.listen();
    if (listen != null) {
      config.addAcceptorConfiguration(BrokerPort.acceptor(listen));
    }
    return config;
  }

  private static AddressSettings lossless() {
    return new AddressSettings()
        .setMaxDeliveryAttempts(-1)
        .setNoExpiry(true)
        // Neither is ever needed, and Artemis warns for each queue that leaves them unset.
        .setDeadLetterAddress(SimpleString.of(""))
        .setExpiryAddress(SimpleString.of(""))
        .setAutoDeleteQueues(false)
        .setAutoDeleteAddresses(false)
        .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE)
        .setDiskFullMessagePolicy(DiskFullMessagePolicy.FAIL)
        // What consumers hold must not stop the reading of pages: they bound it themselves.
        .setMaxReadPageBytes(-1)
        .setMaxReadPageMessages(-1)
        .setPrefetchPageBytes(4 * MIB);
  }

  /** Half of it may be in memory, and half in pages, which are freed one whole file at a time. */
  private static AddressSettings limitedTo(long bytes) {
    long inMemory = Math.min(bytes / 2, 64L * MIB);
    return new AddressSettings()
        .setMaxSizeBytes(inMemory)
        .setPageSizeBytes((int) Math.min(bytes / 8, 10L * MIB))
        .setPageLimitBytes(bytes - inMemory)
        .setPageFullMessagePolicy(PageFullMessagePolicy.FAIL);
  }
}
