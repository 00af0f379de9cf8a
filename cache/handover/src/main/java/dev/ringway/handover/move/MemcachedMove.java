package dev.ringway.handover.move;

import dev.ringway.pool.Identity;
import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.ring.change.Lease;
import java.time.Duration;
import java.util.Objects;

/**
 * Moves a key between memcached servers, whose connections a successor cannot end. So each write
 * must be harmless if it comes late: the copy is first added with an absolute expiry just after the
 * lease, then given its own expiry by CAS; and the source is deleted by CAS.
 */
final class MemcachedMove extends Job {
  /** memcached's clock ticks in seconds, so a provisional copy needs this much beyond the lease. */
  private static final int GRACE_SECONDS = 3;

  /** How long after a leader's lease a provisional copy of its making can still be read. */
  static final Duration AFTERLIFE = Duration.ofSeconds(GRACE_SECONDS + 1);

  private static final long LONGEST_RELATIVE_EXPIRY = Duration.ofDays(30).toSeconds();
  private static final long NO_EXPIRY = -1;
  private static final int MOST_ATTEMPTS = 3;

  private enum Awaited {
    VALUE,
    GREETING,
    PROVISIONAL_COPY,
    EARLIER_COPY,
    COPY,
    DELETE
  }

  private final Key key;
  private final ServerLink source;
  private final ServerLink destination;
  private final Lease lease;
  private Awaited awaited = Awaited.VALUE;
  private int attempts;
  private boolean mayLandLate;
  private byte[] value = {};
  private String flags = "";
  private String sourceToken = "";
  private long secondsLeft;

  MemcachedMove(Jobs jobs, Key key, ServerLink source, ServerLink destination) {
    super(jobs);
    this.key = key;
    this.source = source;
    this.destination = destination;
    lease = jobs.lease();
  }

  @Override
  Key movedKey() {
    return key;
  }

  @Override
  void start() {
    if (++attempts > MOST_ATTEMPTS) {
      failed("a key keeps changing or being evicted while it moves");
    } else {
      ask(source, Awaited.VALUE, "mg", "v f t c u");
    }
  }

  @Override
  void proceed(Reply reply) {
    mayLandLate = false;
    Meta meta = new Meta(reply);
    switch (awaited) {
      case VALUE -> {
        if (meta.is("VA")) {
          keep(meta, reply);
          if (meta.awaitsAValue()) {
            // A copy would pass for a fresh value, so the next reader misses instead.
            delete();
          } else {
            copyProvisionally();
          }
        } else {
          succeed(0);
        }
      }
      case GREETING -> copyProvisionally();
      case PROVISIONAL_COPY -> {
        if (meta.is("HD")) {
          copyOver(meta.flag('c'));
        } else {
          ask(destination, Awaited.EARLIER_COPY, "mg", "t c u");
        }
      }
      case EARLIER_COPY -> goOnIf(meta.is("HD"), () -> finishEarlierMove(meta));
      case COPY -> goOnIf(meta.is("HD"), this::delete);
      case DELETE ->
          goOnIf(!meta.is("EX"), () -> succeed(key.bytes().length + (long) value.length));
    }
  }

  @Override
  void refused(Reply error) {
    mayLandLate = false;
    super.refused(error);
  }

  @Override
  void abandon() {
    if (mayLandLate) {
      jobs.quarantine(key, lease.endNanos() + AFTERLIFE.toNanos());
    }
  }

  private void goOnIf(boolean isAsExpected, Runnable next) {
    if (isAsExpected) {
      next.run();
    } else {
      start();
    }
  }

  private void keep(Meta meta, Reply reply) {
    value = meta.valueIn(reply);
    flags = meta.flag('f');
    sourceToken = meta.flag('c');
    secondsLeft = Long.parseLong(meta.flag('t'));
  }

  private void copyProvisionally() {
    Identity server = destination.identity();
    if (server == null) {
      awaited = Awaited.GREETING;
      destination.ask(Protocol.MEMCACHED::writeProbe, this);
    } else {
      mayLandLate = !destination.isSilent();
      store(Awaited.PROVISIONAL_COPY, server.secondsAt(lease.endNanos()) + GRACE_SECONDS, "ME c");
    }
  }

  private void finishEarlierMove(Meta copy) {
    long copyLasts = Long.parseLong(copy.flag('t'));
    long provisionalLasts = lease.view().state().cluster().lease().plus(AFTERLIFE).toSeconds() + 1;
    if (copyLasts != NO_EXPIRY && copyLasts <= provisionalLasts) {
      copyOver(copy.flag('c'));
    } else {
      delete();
    }
  }

  private void copyOver(String token) {
    long expiry = secondsLeft == NO_EXPIRY ? 0 : Math.max(1, secondsLeft);
    if (expiry > LONGEST_RELATIVE_EXPIRY) {
      expiry += Objects.requireNonNull(destination.identity()).secondsAt(System.nanoTime());
    }
    store(Awaited.COPY, expiry, "C" + token);
  }

  private void delete() {
    ask(source, Awaited.DELETE, "md", "C" + sourceToken);
  }

  private void store(Awaited next, long expiry, String condition) {
    awaited = next;
    destination.ask(
        out -> {
          Meta.write("ms", key, value.length + " F" + flags + " T" + expiry + " " + condition, out);
          out.write(value);
          out.endLine();
        },
        this);
  }

  private void ask(ServerLink server, Awaited next, String command, String arguments) {
    awaited = next;
    server.ask(out -> Meta.write(command, key, arguments, out), this);
  }
}
