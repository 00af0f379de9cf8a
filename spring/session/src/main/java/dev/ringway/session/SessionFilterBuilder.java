package dev.ringway.session;

import static java.util.Objects.requireNonNull;

import dev.ringway.client.RingwayClient;
import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.session.attribute.AttributeCodec;
import dev.ringway.session.attribute.SharedObjects;
import dev.ringway.session.store.ReplicatedStore;
import dev.ringway.session.store.RingStore;
import dev.ringway.session.store.SessionStore;
import jakarta.servlet.ServletContext;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings for a {@link SessionFilter}. Say where sessions are kept in exactly one way. */
public final class SessionFilterBuilder {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(30);
  private static final List<String> SAME_SITE = List.of("Lax", "Strict", "None");

  /** Waits for the namespace and the timeout, whose defaults come from the servlet context. */
  private interface Kind {
    Function<SessionCookie, SessionAccess> open(String namespace, int timeoutSeconds);
  }

  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private final List<String> packages = new ArrayList<>();
  private AttributeCodec codec = new AttributeCodec(packages, loader);
  private SharedObjects sharedObjects = SharedObjects.NONE;
  private @Nullable Kind kind;
  private @Nullable String namespace;
  private @Nullable Duration timeout;
  private @Nullable String sameSite;

  SessionFilterBuilder() {}

  /** Keeps sessions on the client's ring. The client stays the caller's to close. */
  public SessionFilterBuilder server(RingwayClient client) {
    return choose((name, seconds) -> byId(new RingStore(client, name, seconds)));
  }

  /**
   * Keeps each session in its cookie.
   *
   * @param keys each 32 random bytes in base64. The first encrypts, and all decrypt
   */
  public SessionFilterBuilder cookie(List<String> keys) {
    return cookie(keys, InstantSource.system());
  }

  SessionFilterBuilder cookie(List<String> keys, InstantSource clock) {
    CookieKeys parsed = new CookieKeys(keys);
    return choose((name, seconds) -> cookie -> new CookieStore(parsed, name, clock, cookie));
  }

  /**
   * Keeps all sessions in every member. It needs the dependency {@code ringway-replicated}, and the
   * member stays the caller's to close.
   */
  public SessionFilterBuilder replicated(ReplicatedMember member) {
    return choose((name, seconds) -> byId(new ReplicatedStore(member, name)));
  }

  /** Keeps sessions in a store such as {@code LocalStore}. It stays the caller's to close. */
  public SessionFilterBuilder store(SessionStore store) {
    return choose((name, seconds) -> byId(store));
  }

  private static Function<SessionCookie, SessionAccess> byId(SessionStore store) {
    return cookie -> new SessionAccess.ById(store, cookie);
  }

  private SessionFilterBuilder choose(Kind chosen) {
    if (kind != null) {
      throw new IllegalStateException(
          "a store is chosen already; call server, cookie, replicated or store once");
    }
    kind = chosen;
    return this;
  }

  /**
   * Keeps this application's sessions apart from those of others on the same ring or keys. By
   * default it is the context path.
   */
  public SessionFilterBuilder namespace(String namespace) {
    if (namespace.isBlank()) {
      throw new IllegalArgumentException("the namespace is blank; give one such as \"shop\"");
    }
    this.namespace = namespace;
    return this;
  }

  /** Sets how long a session may be idle; zero for ever. By default it is the container's. */
  public SessionFilterBuilder timeout(Duration timeout) {
    if (timeout.toSeconds() == 0 && !timeout.isZero()) {
      throw new IllegalArgumentException(
          "the timeout is %d ms; use a second or more".formatted(timeout.toMillis()));
    }
    this.timeout = timeout;
    return this;
  }

  /** Lets attributes hold the classes of these packages and of those under them. */
  public SessionFilterBuilder allowPackages(String... names) {
    codec = new AttributeCodec(Stream.concat(packages.stream(), Stream.of(names)).toList(), loader);
    packages.addAll(List.of(names));
    return this;
  }

  /** Names the objects that attributes may refer to but must not copy. */
  public SessionFilterBuilder sharedObjects(SharedObjects objects) {
    sharedObjects = objects;
    return this;
  }

  /** Sets the cookie's SameSite attribute; {@code Lax} by default. */
  public SessionFilterBuilder sameSite(String value) {
    sameSite =
        SAME_SITE.stream()
            .filter(value::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "same-site is '%s'; use lax, strict or none".formatted(value)));
    return this;
  }

  public SessionFilter build() {
    if (kind == null) {
      throw new IllegalStateException(
          "no store is chosen; call server, cookie, replicated or store first");
    }
    return new SessionFilter(this);
  }

  SessionHandler handlerFor(ServletContext context) {
    int seconds = RequestSession.secondsOf(timeout != null ? timeout : timeoutOf(context));
    String name = namespace != null ? namespace : context.getContextPath();
    return new SessionHandler(
        new RequestSessions.Shared(codec.sharing(sharedObjects), seconds, new RareLog()),
        CookieSettings.of(context.getSessionCookieConfig(), sameSite),
        requireNonNull(kind).open(name, seconds));
  }

  /** Some containers have no timeout until they are given one, and a store would fill for good. */
  private static Duration timeoutOf(ServletContext context) {
    int minutes = context.getSessionTimeout();
    return minutes > 0 ? Duration.ofMinutes(minutes) : DEFAULT_TIMEOUT;
  }
}
