package dev.ringway.handover;

import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.Connection;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Loop;
import dev.ringway.transport.ServerTls;
import dev.ringway.transport.Session;
import dev.ringway.transport.TlsIdentity;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The TLS of a handover. A fault is an {@link IllegalArgumentException} for the user. */
final class HandoverDoor {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private HandoverDoor() {}

  static ListenSettings settings(PoolSettings pool, Address address, @Nullable TlsIdentity own) {
    PoolAccess access = pool.access();
    ClientTls parties = access.tlsToHandover(address);
    if (parties == null) {
      return ListenSettings.on(address);
    }
    TlsIdentity shown = own != null ? own : parties.identity();
    if (shown == null) {
      throw unfit(pool, address, "it has no certificate");
    }
    return ListenSettings.on(address)
        .withTls(ServerTls.of(shown, access.knowsPartiesByCertificate() ? parties.ca() : null));
  }

  /** Dials it as the parties will, so that a wrong certificate shows now and not in a change. */
  static void tryOut(PoolSettings pool, Address address, Loop loop) {
    ClientTls tls = pool.access().tlsToHandover(address);
    if (tls == null) {
      return;
    }
    CompletableFuture<Optional<String>> fault = new CompletableFuture<>();
    loop.connect(
        address,
        tls,
        /* keepAlive= */ false,
        PATIENCE,
        handover -> new Knock(handover, fault),
        cause -> fault.complete(Optional.of(cause)));
    Optional<String> cause = fault.join();
    if (cause.isPresent()) {
      throw unfit(pool, address, cause.get());
    }
  }

  private static IllegalArgumentException unfit(PoolSettings pool, Address address, String cause) {
    return new IllegalArgumentException(
        ("pool '%s' has server_tls, and its handover on %s cannot be reached with that (%s). Give"
                + " handover_tls a certificate that passes for a server's there%s")
            .formatted(
                pool.name(),
                address,
                cause,
                address.isLocal() ? ", or set handover_password" : ""));
  }

  /** Any reply will do: it shows that each end has accepted the other's certificate. */
  private record Knock(Connection handover, CompletableFuture<Optional<String>> fault)
      implements Session {
    Knock {
      Output probe = new Output();
      Protocol.RESP.writeProbe(probe);
      handover.send(probe.bytes(), 0, probe.size());
    }

    @Override
    public int received(byte[] bytes, int from, int to) {
      fault.complete(Optional.empty());
      handover.close();
      return to;
    }

    @Override
    public void inputEnded() {
      handover.close();
    }

    @Override
    public void broken(String cause) {
      fault.complete(Optional.of(cause));
    }

    @Override
    public void closed() {
      broken("it closed the connection");
    }
  }
}
