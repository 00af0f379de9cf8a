package dev.ringway.dns;

import dev.ringway.transport.Address;
import dev.ringway.transport.Connection;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Answers over TCP on one address, any number of queries on a connection (RFC 7766). */
final class TcpServer implements AutoCloseable {
  private static final int LENGTH_BYTES = 2;

  /** What the connections of one loop share. */
  private static final class Workspace {
    final Responder responder;
    final Set<Client> clients = new HashSet<>();
    final byte[] output =
        new byte[Connection.FULL_WRITE_BYTES + LENGTH_BYTES + Wire.MAX_MESSAGE_BYTES];

    Workspace(Service service) {
      responder = new Responder(service);
    }
  }

  private final DnsSettings.TcpLimits limits;
  private final List<Workspace> workspaces;
  private final Map<Long, Integer> openByNetwork = new ConcurrentHashMap<>();
  private final Listener listener;
  private volatile boolean closed;

  TcpServer(Address.Tcp address, DnsSettings.TcpLimits limits, Service service, EventLoops loops) {
    this.limits = limits;
    workspaces = loops.loops().stream().map(loop -> new Workspace(service)).toList();
    ListenSettings settings =
        new ListenSettings(
            address,
            ListenSettings.DEFAULT_BACKLOG,
            limits.maxConnections(),
            /* reusePort= */ false,
            /* keepAlive= */ false,
            /* socketPermissions= */ 0);
    listener = Listener.open(settings, loops, Client::new);
    loops.loops().forEach(loop -> loop.execute(() -> closeIdleClients(loop)));
  }

  private void closeIdleClients(Loop loop) {
    if (!closed) {
      loop.after(limits.idleTimeout().dividedBy(10), () -> closeIdleClients(loop));
      long now = System.nanoTime();
      for (Client client : workspaces.get(loop.index()).clients) {
        if (now - client.lastQueryNanos > limits.idleTimeout().toNanos()) {
          client.connection.close();
        }
      }
    }
  }

  int openConnections() {
    return listener.openConnections();
  }

  @Override
  public void close() {
    closed = true;
    listener.close();
  }

  private final class Client implements Session {
    private final Connection connection;
    private final Workspace workspace;
    private final Ip peer;

    /** Only a whole query counts, so a trickle of bytes does not keep a connection. */
    private long lastQueryNanos = System.nanoTime();

    Client(Connection connection) {
      this.connection = connection;
      workspace = workspaces.get(connection.loop().index());
      peer =
          connection.remoteAddress() instanceof InetSocketAddress remote
              ? Ip.of(remote.getAddress())
              : new Ip();
      workspace.clients.add(this);
      if (openByNetwork.merge(peer.network(), 1, Integer::sum) > limits.maxPerNetwork()) {
        connection.close();
      }
    }

    @Override
    public int received(byte[] bytes, int from, int to) {
      int at = from;
      int written = 0;
      while (to - at >= LENGTH_BYTES && !connection.isCongested()) {
        int end = at + LENGTH_BYTES + Wire.get16(bytes, at);
        if (end > to) {
          break;
        }
        int length = workspace.responder.answerTcp(bytes, at + LENGTH_BYTES, end, peer);
        if (length == 0) {
          connection.send(workspace.output, 0, written);
          connection.finish();
          return to;
        }
        written = addReply(length, written);
        at = end;
      }
      if (at > from) {
        lastQueryNanos = System.nanoTime();
      }
      connection.send(workspace.output, 0, written);
      return at;
    }

    /** Returns how many bytes wait in the output now. */
    private int addReply(int length, int at) {
      byte[] output = workspace.output;
      Wire.put16(output, at, length);
      System.arraycopy(workspace.responder.reply(), 0, output, at + LENGTH_BYTES, length);
      int written = at + LENGTH_BYTES + length;
      if (written < Connection.FULL_WRITE_BYTES) {
        return written;
      }
      connection.send(output, 0, written);
      return 0;
    }

    @Override
    public void inputEnded() {
      connection.finish();
    }

    @Override
    public void closed() {
      workspace.clients.remove(this);
      openByNetwork.computeIfPresent(peer.network(), (network, open) -> open > 1 ? open - 1 : null);
    }
  }
}
