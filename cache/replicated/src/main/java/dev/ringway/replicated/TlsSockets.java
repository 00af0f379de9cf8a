package dev.ringway.replicated;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jgroups.Version;
import org.jgroups.util.DefaultSocketFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the sockets of JGroups' TCP transport, which asks for unbound ones only. */
final class TlsSockets extends DefaultSocketFactory {
  /** Agreed in the handshake. JGroups itself would silently drop another version's messages. */
  static final String PROTOCOL =
      "ringway-replicated/%d jgroups/%d.%d"
          .formatted(Wire.VERSION, Version.getMajor(), Version.getMinor());

  private static final Logger LOG = LoggerFactory.getLogger(TlsSockets.class);

  private final SSLContext context;
  private final String protocol;
  private final Duration patience;
  private final Set<TlsSocket> open = ConcurrentHashMap.newKeySet();
  private final Set<SocketAddress> reported = ConcurrentHashMap.newKeySet();

  TlsSockets(SSLContext context, String protocol, Duration patience) {
    this.context = context;
    this.protocol = protocol;
    this.patience = patience;
  }

  /** Says what is wrong with a peer, if the failure shows that it will never be a member. */
  static Optional<String> mismatch(InetSocketAddress peer, IOException failure) {
    String address = Addresses.text(peer);
    if (failure.getCause() instanceof ClusterKey.WrongKeyException) {
      return Optional.of(address + " has another secret; give every member the same one");
    }
    // A peer that closes or resets the connection may just be stopping.
    if (failure instanceof SSLException && !(failure.getCause() instanceof IOException)) {
      return Optional.of(
          "%s does not speak '%s' (%s); list only members, and run one version on all"
              .formatted(address, PROTOCOL, failure.getMessage()));
    }
    return Optional.empty();
  }

  @Override
  public Socket createSocket(String service) {
    return new TlsSocket(this);
  }

  @Override
  public ServerSocket createServerSocket(String service) throws IOException {
    return new TlsListener(this);
  }

  SSLContext context() {
    return context;
  }

  String protocol() {
    return protocol;
  }

  /** Returns how long a handshake or a write may take. */
  Duration patience() {
    return patience;
  }

  void opened(TlsSocket socket) {
    open.add(socket);
    reported.remove(socket.getRemoteSocketAddress());
  }

  /** JGroups keeps trying, so each peer is reported once until it has been put right. */
  void handshakeFailed(SocketAddress peer, IOException failure) {
    mismatch((InetSocketAddress) peer, failure)
        .filter(problem -> reported.add(peer))
        .ifPresent(problem -> LOG.error("Cannot replicate: {}", problem));
  }

  void closeStalled() {
    open.removeIf(Socket::isClosed);
    open.forEach(TlsSocket::closeIfStalled);
  }
}
