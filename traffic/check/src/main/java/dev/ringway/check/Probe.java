package dev.ringway.check;

import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Pipelines;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The check of one backend. It dials anew each time, as a new client would. */
public final class Probe {
  private final Address.Tcp address;
  private final @Nullable ClientTls tls;
  private final String host;
  private final @Nullable String path;
  private final Duration timeout;

  Probe(
      Address.Tcp address,
      @Nullable ClientTls tls,
      String host,
      @Nullable String path,
      Duration timeout) {
    this.address = address;
    this.tls = tls;
    this.host = host;
    this.path = path;
    this.timeout = timeout;
  }

  /** Reports the flaw once, on the loop: null if there is none. */
  void send(Loop loop, Consumer<@Nullable String> done) {
    ProbeConnection connection = new ProbeConnection(host, path, done);
    Pipelines.dial(loop, address, tls, timeout, connection, connection::conclude);
    loop.after(
        timeout, () -> connection.conclude("its check took over " + timeout.toMillis() + " ms"));
  }
}
