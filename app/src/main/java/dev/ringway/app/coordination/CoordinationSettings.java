package dev.ringway.app.coordination;

import dev.ringway.transport.Address;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a process takes part in changing its rings.
 *
 * @param ensemble ZooKeeper's servers, or null to run one in this process
 * @param dataDirectory where the embedded server keeps its data
 * @param embeddedPort the embedded server's port, or null for the one that it had before
 * @param handover where the first pool's handover listens; port 0 takes any
 * @param lease for a ring that this process founds
 * @param takeOver whether to adopt a ring that the servers' markers name and ZooKeeper lacks
 * @param previousPasswords those that rings may still be locked with
 */
public record CoordinationSettings(
    @Nullable String ensemble,
    Path dataDirectory,
    @Nullable Integer embeddedPort,
    Address.Tcp handover,
    Duration lease,
    boolean takeOver,
    List<String> previousPasswords) {
  public boolean isEmbedded() {
    return ensemble == null;
  }

  /** Leaves the passwords out. */
  @Override
  public String toString() {
    return Objects.requireNonNullElse(ensemble, "embedded");
  }

  /** Refuses a handover that no other router could dial. */
  public void checkHandover() {
    HandoverReach.of(handover);
  }

  /** Returns where the handover of the pool with this index listens. */
  public Address.Tcp handoverOf(int pool) {
    return handover.port() == 0
        ? handover
        : new Address.Tcp(handover.host(), handover.port() + pool);
  }
}
