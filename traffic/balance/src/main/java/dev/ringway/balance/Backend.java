package dev.ringway.balance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One member of a {@link BackendGroup}, with what is known of it. Safe on any thread. */
public final class Backend<T> {
  /** What a failure counts as, so that failing fast does not look like answering fast. */
  private static final long FAILURE_NANOS = Duration.ofSeconds(1).toNanos();

  public enum State {
    UP,
    /** It gets only the requests that name it by its {@link #id}. */
    DRAINING,
    DOWN
  }

  private final String id;
  private final LongSupplier clock;
  private final Health health;
  private final Latency latency;
  private final AtomicInteger inFlight = new AtomicInteger();
  private volatile Member<T> member;
  private volatile boolean isDraining;
  private volatile boolean isOnlyBusy;
  private volatile @Nullable String lastFailure;

  /** Its standing in {@link Strategy#WEIGHTED}, under that chooser's lock. */
  double credit;

  Backend(Member<T> member, HealthRules rules, boolean isWarm, LongSupplier clock) {
    this.member = member;
    this.clock = clock;
    id =
        HexFormat.of()
            .toHexDigits(Hashing.xxh3_64().hashBytesToLong(member.name().getBytes(UTF_8)));
    health = new Health(rules, isWarm, clock.getAsLong());
    latency = new Latency(clock.getAsLong());
  }

  public Member<T> member() {
    return member;
  }

  public T target() {
    return member.target();
  }

  /** Sixteen hex digits for a sticky cookie, which depend on the name alone. */
  public String id() {
    return id;
  }

  public State state() {
    return stateAt(clock.getAsLong());
  }

  State stateAt(long nowNanos) {
    return !health.isUp(nowNanos) ? State.DOWN : isDraining ? State.DRAINING : State.UP;
  }

  public boolean isDraining() {
    return isDraining;
  }

  public void setDraining(boolean drains) {
    isDraining = drains;
  }

  public int inFlight() {
    return inFlight.get();
  }

  /** Counts a request as in flight, until one call of {@link #ended}. */
  public void began() {
    inFlight.incrementAndGet();
  }

  public void ended() {
    inFlight.decrementAndGet();
  }

  /** A request got the beginning of a proper answer after this long. */
  public void answered(long latencyNanos) {
    health.succeeded();
    latency.add(latencyNanos, clock.getAsLong());
  }

  /** A request failed through the backend's fault, and not its client's. */
  public void failed() {
    fail(/* isBusy= */ false);
  }

  /** It asked a client to come back later. That counts as a failure, but its own clients stay. */
  public void putOff() {
    fail(/* isBusy= */ true);
  }

  boolean keepsItsClients() {
    return state() != State.DOWN || (isOnlyBusy && health.passesChecks());
  }

  private void fail(boolean isBusy) {
    isOnlyBusy = isBusy;
    long now = clock.getAsLong();
    health.failed(now);
    latency.add(FAILURE_NANOS, now);
  }

  /** Takes the result of an active check. */
  public void checked(boolean passed) {
    health.checked(passed, clock.getAsLong());
  }

  /** Why a request or a check last failed. */
  public @Nullable String lastFailure() {
    return lastFailure;
  }

  public void setLastFailure(String cause) {
    lastFailure = cause;
  }

  void reconfigure(Member<T> newMember, HealthRules rules) {
    member = newMember;
    health.follow(rules);
  }

  double warmth(long nowNanos) {
    return health.warmth(nowNanos);
  }

  /** Its weight, less what a slow start holds back. */
  double share(long nowNanos) {
    return member.weight() * warmth(nowNanos);
  }

  double latencyNanos(long nowNanos) {
    return latency.nanosAt(nowNanos);
  }

  @Override
  public String toString() {
    return member.name();
  }
}
