package dev.ringway.check;

import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the backends of a group are checked.
 *
 * @param path must be answered with 2xx or 3xx; null if it is enough to connect
 * @param timeout for each step: connecting, TLS and the answer
 * @param port where to check; 0 for each backend's own
 */
public record Check(
    @Nullable String path, Duration interval, Duration timeout, int port, Mode mode) {
  /** For a balancer that also learns from its requests. */
  public static final Check DEFAULT = new Check(null, Duration.ofSeconds(1), Duration.ofSeconds(2));

  /** For a balancer that has nothing but its checks to go by. */
  public static final Check PROMPT = prompt(null, DEFAULT.interval);

  public static final Check NONE = new Check(null, DEFAULT.interval, DEFAULT.timeout, 0, Mode.OFF);

  /** When checks are sent. */
  public enum Mode {
    /** Never: every backend passes. */
    OFF,
    /** Once in each interval. */
    STEADY,
    /** The same, and a twentieth of an interval after a failure of a backend that is up. */
    RECHECKING
  }

  public Check {
    if (path != null && !path.matches("/[!-~]*")) {
      throw new IllegalArgumentException(
          "the path of the check is '%s'; start it with a slash, and percent-encode spaces"
              .formatted(path));
    }
  }

  public Check(@Nullable String path, Duration interval, Duration timeout) {
    this(path, interval, timeout, 0, Mode.STEADY);
  }

  /**
   * Two timeouts and the pause between them take three quarters of an interval, so a silent death
   * shows within two, with time left to act on it.
   */
  public static Check prompt(@Nullable String path, Duration interval) {
    Duration timeout = Duration.ofMillis(Math.max(1, interval.toMillis() * 35 / 100));
    return new Check(path, interval, timeout, 0, Mode.RECHECKING);
  }

  Duration recheckDelay() {
    return interval.dividedBy(20);
  }

  /**
   * Returns null if the backend is not checked, as when neither it nor the check has a port.
   *
   * @param host the {@code Host} of the request
   */
  public @Nullable Probe probeOf(Address.Tcp backend, @Nullable ClientTls tls, String host) {
    Address.Tcp address = port == 0 ? backend : new Address.Tcp(backend.host(), port);
    return mode == Mode.OFF || address.port() == 0
        ? null
        : new Probe(address, tls, host, path, timeout);
  }
}
