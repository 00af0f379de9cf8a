package dev.ringway.replicated;

import org.jgroups.JChannel;
import org.jgroups.protocols.FD_ALL3;
import org.jgroups.protocols.MERGE3;
import org.jgroups.protocols.PerDestinationBundler;
import org.jgroups.protocols.TCP;
import org.jgroups.protocols.TCPPING;
import org.jgroups.protocols.UNICAST3;
import org.jgroups.protocols.VERIFY_SUSPECT2;
import org.jgroups.protocols.pbcast.GMS;
import org.jgroups.protocols.pbcast.NAKACK2;
import org.jgroups.protocols.pbcast.STABLE;

/**
 * JGroups' protocols, for views and reliable delivery between two members over one TCP port. There
 * is no flow control, because writes and chunks each wait for an answer.
 */
final class Stack {
  private static final int RETRANSMIT_MILLIS = 250;

  private Stack() {}

  static JChannel channel(Settings settings, TlsSockets sockets) throws Exception {
    long tick = settings.tick().toMillis();
    long discovery = settings.discovery().toMillis();
    TCP transport = transport(settings, sockets);
    JChannel channel =
        new JChannel(
            transport,
            discovery(settings),
            new MERGE3().setMinInterval(discovery).setMaxInterval(2 * discovery),
            new FD_ALL3().setTimeout(settings.failureTimeout().toMillis()).setInterval(tick),
            new VERIFY_SUSPECT2().setTimeout(tick / 2),
            new NAKACK2().useMcastXmit(false).logDiscardMessages(false),
            new UNICAST3().setXmitInterval(RETRANSMIT_MILLIS),
            new STABLE(),
            new GMS()
                .printLocalAddress(false)
                .setJoinTimeout(discovery)
                .setViewAckCollectionTimeout(2 * discovery)
                .setMergeTimeout(settings.failureTimeout().toMillis()));
    // The channel has applied any jgroups.* system properties, which are meant for other channels.
    bind(transport, settings);
    transport.getDiagnosticsHandler().setEnabled(false);
    return channel.name(Addresses.text(settings.address()));
  }

  private static TCP transport(Settings settings, TlsSockets sockets) {
    int patience = Math.toIntExact(settings.patience().toMillis());
    TCP transport = new TCP().logAcceptError(false);
    bind(transport, settings);
    transport.setSocketFactory(sockets);
    transport.useVirtualThreads(false);
    transport
        .tcpNodelay(true)
        .setSockConnTimeout(Math.toIntExact(settings.discovery().toMillis()))
        .setPeerAddrReadTimeout(patience)
        .enableSuspectEvents(true)
        .logDetails(false);
    // With a thread for each member, one that is slow to connect does not hold up the others.
    transport.setBundler(new PerDestinationBundler().useSingleSenderThread(false));
    return transport;
  }

  private static void bind(TCP transport, Settings settings) {
    transport.setBindAddress(settings.address().getAddress());
    transport.setBindPort(settings.address().getPort());
    transport.setPortRange(0);
  }

  private static TCPPING discovery(Settings settings) {
    TCPPING discovery = new TCPPING();
    discovery.setInitialHosts(settings.members());
    discovery.setPortRange(0);
    return discovery;
  }
}
