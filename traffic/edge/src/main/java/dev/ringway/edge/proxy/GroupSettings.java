package dev.ringway.edge.proxy;

import dev.ringway.balance.BackendGroup;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.Check;
import dev.ringway.transport.ClientTls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Backends that serve the same thing.
 *
 * @param stickyCookie the name of the cookie that keeps a client with its backend; null for none
 * @param tls for those with an https URL; null to trust what the JDK trusts
 * @param host the {@code Host} that they are sent: null for the client's, or {@link #OWN_HOST}
 * @param maxRequests in flight at each backend
 */
public record GroupSettings(
    List<Member<ServerUrl>> members,
    Strategy strategy,
    HashKey key,
    @Nullable String stickyCookie,
    HealthRules health,
    Check check,
    Timeouts timeouts,
    @Nullable ClientTls tls,
    @Nullable String host,
    int maxRequests) {
  /** As a host: each backend is sent the one in its own URL. */
  public static final String OWN_HOST = "backend";

  public static final int DEFAULT_MAX_REQUESTS = 16_384;

  public GroupSettings {
    // So that a group which cannot be formed is refused before any other is changed.
    members = BackendGroup.inNameOrder(members);
    if (stickyCookie != null && !stickyCookie.matches("[\\w.-]+")) {
      throw new IllegalArgumentException(
          "the sticky cookie is called '%s'; use letters, digits, '_', '.' and '-'"
              .formatted(stickyCookie));
    }
    if (host != null) {
      checkedHost(host);
    }
  }

  /** Returns the text if it will do as a host, and else throws with the cause and the fix. */
  public static String checkedHost(String host) {
    if (!host.matches("[\\w.:\\[\\]-]+")) {
      throw new IllegalArgumentException(
          "the host is '%s'; write NAME, NAME:PORT or %s".formatted(host, OWN_HOST));
    }
    return host;
  }

  /** The defaults for these servers. */
  public static GroupSettings of(List<ServerUrl> servers) {
    return new GroupSettings(
        servers.stream().map(server -> new Member<>(server.toString(), 1, server)).toList(),
        Strategy.WEIGHTED,
        HashKey.NONE,
        null,
        HealthRules.DEFAULT,
        Check.DEFAULT,
        Timeouts.DEFAULT,
        null,
        null,
        DEFAULT_MAX_REQUESTS);
  }

  public GroupSettings balancedBy(Strategy newStrategy, HashKey newKey, @Nullable String cookie) {
    return new GroupSettings(
        members, newStrategy, newKey, cookie, health, check, timeouts, tls, host, maxRequests);
  }

  public GroupSettings checkedBy(Check newCheck, HealthRules rules) {
    return new GroupSettings(
        members, strategy, key, stickyCookie, rules, newCheck, timeouts, tls, host, maxRequests);
  }

  public GroupSettings reachedBy(@Nullable ClientTls newTls, @Nullable String newHost) {
    return new GroupSettings(
        members,
        strategy,
        key,
        stickyCookie,
        health,
        check,
        timeouts,
        newTls,
        newHost,
        maxRequests);
  }

  public GroupSettings limitedBy(Timeouts newTimeouts, int most) {
    return new GroupSettings(
        members, strategy, key, stickyCookie, health, check, newTimeouts, tls, host, most);
  }

  /** The {@code Host} for a backend. */
  String hostFor(ServerUrl backend, String asked) {
    return host == null ? asked : host.equals(OWN_HOST) ? backend.authority() : host;
  }
}
