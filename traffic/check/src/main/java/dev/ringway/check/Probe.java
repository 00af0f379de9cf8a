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
  /** Connecting, TLS and the answer, which each have the whole timeout. */
  private static final int STEPS = 3;

  /**
   * How a check has ended.
   *
   * @param flaw null if it has passed
   * @param wasAccepted whether the backend took the connection, whatever followed
   */
  public record Result(@Nullable String flaw, boolean wasAccepted) {
    static final Result PASSED = new Result(null, true);
  }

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

  /** Reports once, on the loop. */
  void send(Loop loop, Consumer<Result> done) {
    ProbeConnection connection = new ProbeConnection(loop, host, path, timeout, done);
    Pipelines.dial(loop, address, tls, timeout, connection, connection::conclude);
    // Looking up a host name has no limit of its own.
    connection.failAfter(timeout.multipliedBy(STEPS));
  }
}
