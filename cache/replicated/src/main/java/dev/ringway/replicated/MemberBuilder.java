package dev.ringway.replicated;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Settings for a {@link ReplicatedMember}. The secret and the members have no default. */
public final class MemberBuilder {
  private static final Logger LOG = LoggerFactory.getLogger(MemberBuilder.class);
  private static final int SHORTEST_SECRET = 32;
  private static final long LEAST_BYTES = 1024;
  private static final String MAKE_A_SECRET =
      "make one with 'openssl rand -base64 32', and give it to every member";

  private InetSocketAddress address = Addresses.parse("127.0.0.1:7800");
  private List<InetSocketAddress> members = List.of();
  private @Nullable String secret;
  private long maxBytes = 64L << 20;
  private Duration timeout = Duration.ofSeconds(15);
  private Duration failureTimeout = Duration.ofSeconds(5);
  private InstantSource clock = InstantSource.system();

  MemberBuilder() {}

  /**
   * Sets the {@code host:port} at which the others reach this member; 127.0.0.1:7800 by default.
   */
  public MemberBuilder listen(String address) {
    InetSocketAddress parsed = Addresses.parse(address);
    if (parsed.isUnresolved()) {
      throw new IllegalArgumentException(
          "cannot listen on '%s': its host is unknown; give one of this machine's addresses"
              .formatted(address));
    }
    this.address = parsed;
    return this;
  }

  /**
   * Sets where to look for members, each as {@code host:port}. All members can have the same list.
   * Hosts are looked up now. An unknown one is taken to be down, and finds us when it starts.
   */
  public MemberBuilder members(String... addresses) {
    List<InetSocketAddress> known = new ArrayList<>();
    for (String each : addresses) {
      InetSocketAddress parsed = Addresses.parse(each);
      if (parsed.isUnresolved()) {
        LOG.warn("The host of the member '{}' is unknown; check its name if it runs", each);
      } else {
        known.add(parsed);
      }
    }
    if (known.isEmpty()) {
      throw new IllegalArgumentException(
          "no member with a known host is listed; list each as host:port, this one included");
    }
    members = List.copyOf(known);
    return this;
  }

  /** Sets what all members share: 32 or more random characters. Space around them is ignored. */
  public MemberBuilder secret(String secret) {
    String bare = secret.replace("\uFEFF", "").strip();
    if (bare.length() < SHORTEST_SECRET) {
      throw new IllegalArgumentException(
          "the secret is missing or shorter than %d characters; %s"
              .formatted(SHORTEST_SECRET, MAKE_A_SECRET));
    }
    this.secret = bare;
    return this;
  }

  /** Sets the heap for all entries; 64 MiB by default. The lowest limit of any member applies. */
  public MemberBuilder maxBytes(long bytes) {
    if (bytes < LEAST_BYTES) {
      throw new IllegalArgumentException(
          "maxBytes is %d; use %d or more".formatted(bytes, LEAST_BYTES));
    }
    maxBytes = bytes;
    return this;
  }

  /** Sets how long a write may take; 15 seconds by default, which outlasts a member's failure. */
  public MemberBuilder timeout(Duration timeout) {
    this.timeout = Durations.within("timeout", timeout, 1, 1);
    return this;
  }

  /**
   * Sets how long a member may be silent before the others go on without it; 5 seconds by default.
   * Writes wait meanwhile. All members should agree on it.
   */
  public MemberBuilder failureTimeout(Duration timeout) {
    failureTimeout = Durations.within("failureTimeout", timeout, 500, 1);
    return this;
  }

  MemberBuilder clock(InstantSource clock) {
    this.clock = clock;
    return this;
  }

  /**
   * Starts the member, and returns once it holds the entries of those that run. If none does, it is
   * the first.
   *
   * @throws ReplicationException if it cannot listen, or those that run have another secret
   */
  public ReplicatedMember join() {
    if (secret == null) {
      throw new IllegalStateException("the replicated cache has no secret; " + MAKE_A_SECRET);
    }
    if (members.isEmpty()) {
      throw new IllegalStateException(
          "the replicated cache has no members; list each as host:port, this one included");
    }
    if (address.getAddress().isLoopbackAddress()
        && !members.stream().allMatch(member -> member.getAddress().isLoopbackAddress())) {
      throw new IllegalStateException(
          "members on other machines cannot reach %s; listen on this machine's own address"
              .formatted(Addresses.text(address)));
    }
    Settings settings = new Settings(address, members, maxBytes, timeout, failureTimeout, clock);
    return ReplicatedMember.join(
        settings,
        new TlsSockets(ClusterKey.tlsFor(secret), TlsSockets.PROTOCOL, settings.patience()));
  }
}
