package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Ports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jgroups.util.Util;
import org.junit.jupiter.api.Test;

class AccessTest {
  private static final String OTHER_SECRET = "another secret that serves only these tests";
  private static final SSLContext TLS = ClusterKey.tlsFor(Cluster.SECRET);
  private static final Duration PATIENT = Duration.ofMinutes(1);

  private final InetSocketAddress address = Addresses.parse("127.0.0.1:" + Ports.free());
  private final TlsSockets sockets = new TlsSockets(TLS, TlsSockets.PROTOCOL, PATIENT);

  @Test
  void aWrongSecretIsAnErrorAndLeavesThePortFree() {
    try (Cluster cluster = Cluster.steady(1)) {
      assertThatThrownBy(() -> cluster.builder().secret(OTHER_SECRET).join())
          .isInstanceOf(ReplicationException.class)
          .hasMessageContaining(cluster.address(0) + " has another secret")
          .hasMessageNotContaining(OTHER_SECRET);
      assertThat(cluster.member(0).members()).hasSize(1);

      try (ReplicatedMember fromAFile =
          cluster.builder().secret("\uFEFF" + Cluster.SECRET + "\r\n").join()) {
        assertThat(fromAFile.members()).hasSize(2);
      }
    }
  }

  @Test
  void aMemberOfAnotherVersionIsRefusedWithTheReason() throws IOException {
    try (ServerSocket newer = listen(new TlsSockets(TLS, "ringway-replicated/2", PATIENT))) {
      assertThatThrownBy(
              () ->
                  ReplicatedMember.builder()
                      .listen("127.0.0.1:" + Ports.free())
                      .members(Addresses.text(address))
                      .secret(Cluster.SECRET)
                      .failureTimeout(PATIENT)
                      .join())
          .hasMessageContainingAll("ringway-replicated/1", "run one version");
    }
  }

  @Test
  void onlyAPeerWithTheSecretGetsPastTheListener() throws Exception {
    try (ServerSocket listener = listen(sockets);
        Socket silent = new Socket(address.getAddress(), address.getPort());
        Socket plain = new Socket(address.getAddress(), address.getPort());
        Socket withoutKey = tlsWithoutKey();
        Socket member = new TlsSocket(sockets)) {
      plain.getOutputStream().write("bela, as JGroups begins".getBytes(ISO_8859_1));
      awaitEnd(plain);
      awaitEnd(withoutKey);

      member.connect(address);

      try (Socket accepted = listener.accept()) {
        assertThat(accepted.getPort()).isEqualTo(member.getLocalPort());
      }
    }
  }

  @Test
  void silentStrangersInEveryPlaceDoNotKeepAMemberOut() throws IOException {
    List<Socket> strangers = new ArrayList<>();
    try (ServerSocket listener = sockets.createServerSocket("test");
        Socket member = new TlsSocket(sockets)) {
      listener.bind(address, 2 * TlsListener.MAX_HANDSHAKES);
      for (int i = 0; i < TlsListener.MAX_HANDSHAKES; i++) {
        strangers.add(new Socket(address.getAddress(), address.getPort()));
      }

      member.connect(address);

      try (Socket accepted = listener.accept()) {
        assertThat(accepted.getPort()).isEqualTo(member.getLocalPort());
      }
      awaitEnd(strangers.get(0));
    } finally {
      strangers.forEach(Util::close);
    }
  }

  @Test
  void aPeerThatTrustsUsButHasAnotherKeyIsTurnedAway() throws Exception {
    try (ServerSocket listener = listen(sockets);
        Socket stranger = trusting(ClusterKey.managersOf(ClusterKey.derive(OTHER_SECRET)))) {
      awaitEnd(stranger);
    }
  }

  @Test
  void trafficIsEncrypted() throws IOException {
    List<String> seen = new CopyOnWriteArrayList<>();
    byte[] message = "the user's own words".getBytes(ISO_8859_1);
    try (ServerSocket listener = listen(sockets);
        FaultProxy proxy = FaultProxy.to(address.getPort());
        Socket member = new TlsSocket(sockets)) {
      proxy.holdRequestsIf(read -> !seen.add(read));
      member.connect(Addresses.parse(proxy.address()));
      member.getOutputStream().write(message);

      try (Socket accepted = listener.accept()) {
        assertThat(accepted.getInputStream().readNBytes(message.length)).isEqualTo(message);
      }
    }
    assertThat(String.join("", seen)).contains("ringway-replicated").doesNotContain("own words");
  }

  @Test
  void aHandshakeWithAFrozenPeerEnds() throws IOException {
    TlsSockets impatient = new TlsSockets(TLS, TlsSockets.PROTOCOL, Duration.ofMillis(100));
    try (ServerSocket frozen = new ServerSocket(address.getPort(), 1, address.getAddress());
        Socket member = new TlsSocket(impatient)) {
      assertThatThrownBy(() -> member.connect(address)).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aWriteToAFrozenPeerEnds() throws Exception {
    TlsSockets impatient = new TlsSockets(TLS, TlsSockets.PROTOCOL, Duration.ofSeconds(3));
    try (ServerSocket neverReading = listen(sockets)) {
      Socket member =
          Cluster.eventually()
              .ignoreException(SocketTimeoutException.class)
              .until(() -> connected(impatient), Socket::isConnected);
      member.setSendBufferSize(1024);
      FutureTask<Boolean> writing =
          new FutureTask<>(
              () -> {
                member.getOutputStream().write(new byte[16 << 20]);
                return member.isClosed();
              });
      new Thread(writing).start();

      Cluster.eventually()
          .until(
              () -> {
                impatient.closeStalled();
                return writing.isDone();
              });

      assertThat(writing.get()).isTrue();
    }
  }

  /** Members on different JDKs must agree on it. OpenSSL computes the same. */
  @Test
  void aSecretAlwaysGivesTheSameKey() throws Exception {
    assertThat(HexFormat.of().formatHex(ClusterKey.derive(Cluster.SECRET).getPublic().getEncoded()))
        .isEqualTo(
            "302a300506032b6570032100895874435789d6450782e2692c50f59d636caf810da6c5d93bf0e7ed3fcac605");
  }

  private ServerSocket listen(TlsSockets owner) throws IOException {
    ServerSocket listener = owner.createServerSocket("test");
    listener.bind(address);
    return listener;
  }

  private Socket connected(TlsSockets owner) throws IOException {
    Socket socket = new TlsSocket(owner);
    socket.connect(address);
    return socket;
  }

  private Socket tlsWithoutKey() throws Exception {
    return trusting(null);
  }

  private Socket trusting(KeyManager[] keys) throws Exception {
    SSLContext context = SSLContext.getInstance("TLSv1.3");
    context.init(keys, new TrustManager[] {new TrustsAnyone()}, null);
    SSLSocket socket =
        (SSLSocket)
            context.getSocketFactory().createSocket(address.getAddress(), address.getPort());
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {TlsSockets.PROTOCOL});
    socket.setSSLParameters(parameters);
    return socket;
  }

  /** Fails if the listener keeps the connection. */
  private static void awaitEnd(Socket socket) throws IOException {
    socket.setSoTimeout((int) PATIENT.toMillis());
    try {
      socket.getInputStream().readAllBytes();
    } catch (IOException ended) {
      assertThat(ended).isNotInstanceOf(SocketTimeoutException.class);
    }
  }

  private static final class TrustsAnyone implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
