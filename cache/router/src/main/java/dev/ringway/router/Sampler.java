package dev.ringway.router;

import dev.ringway.insight.Access;
import dev.ringway.insight.AccessLog;
import dev.ringway.insight.HotKeys;
import dev.ringway.insight.Insight;
import dev.ringway.insight.LargeKeys;
import dev.ringway.insight.SampledKey;
import dev.ringway.pool.Lane;
import dev.ringway.pool.Marker;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.ring.change.View;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one thread's traffic to its pool's {@link Insight}. Every key costs {@link #wants}; all
 * else is for the few that are wanted.
 */
final class Sampler {
  /** A smaller request is seen by the large keys only if it is sampled. */
  static final int LARGE_REQUEST_BYTES = 1024;

  private static final int MOST_SPARES = 1024;

  private final AccessLog log;
  private final HotKeys hotKeys;
  private final LargeKeys largeKeys;
  private final ArrayDeque<Sample> spares = new ArrayDeque<>();
  private final Effect effect = new Effect();

  Sampler(Insight insight) {
    log = insight.log();
    hotKeys = insight.hotKeys();
    largeKeys = insight.largeKeys();
  }

  /** {@code number} counts this thread's keys. */
  boolean wants(long fingerprint, long number) {
    return log.wants(fingerprint) || hotKeys.wants(number);
  }

  /** Begins the sample of a wanted key. */
  Sample take(Lane lane, Request request, int argument, long fingerprint, long number) {
    Sample sample = spares.isEmpty() ? new Sample() : spares.removeLast();
    sample.begin(request, argument);
    int hash =
        SampledKey.hashOf(
            request.bytes(), request.offset(argument), sample.keyBytes, lane.mode().database());
    sample.id = log.wants(fingerprint) ? log.idOf(fingerprint, hash) : Sample.NOT_LOGGED;
    SampledKey shown = hotKeys.wants(number) ? keyOf(lane, request, argument) : null;
    sample.shown = shown;
    if (shown != null) {
      hotKeys.add(shown);
    }
    return sample;
  }

  /** Ends a chain of samples, with the reply to so many keys or with none. */
  void end(Sample first, Lookup lookup, int keys, @Nullable Reply reply) {
    for (Sample sample = first; sample != null; sample = sample.next) {
      if (reply != null && !reply.isError()) {
        record(sample, lookup, keys, reply);
      }
      if (spares.size() < MOST_SPARES) {
        spares.addLast(sample);
      }
    }
  }

  private void record(Sample sample, Lookup lookup, int keys, Reply reply) {
    Effect asked = sample.effect;
    Access access = asked.isRefusedBy(reply) ? Access.USE : asked.access;
    int found = sample.valueBytesIn(reply, lookup, keys);
    if (sample.id != Sample.NOT_LOGGED) {
      if (lookup != Lookup.NONE) {
        Access outcome = found < 0 ? Access.MISS : Access.HIT;
        log.add(sample.id, outcome, sample.keyBytes, Math.max(0, found), 0);
      }
      if (lookup == Lookup.NONE || access != Access.USE) {
        log.add(sample.id, access, sample.keyBytes, asked.valueBytes, asked.ttlSeconds);
      }
    }
    int bytes = Math.max(found, asked.valueBytes);
    if (sample.shown != null && bytes > 0 && largeKeys.wants(bytes)) {
      largeKeys.add(sample.shown, bytes);
    }
  }

  /** Looks for large values in a request of at least {@link #LARGE_REQUEST_BYTES}. */
  void sawLarge(Lane lane, Request request) {
    for (int key = 0; key < request.keys(); key++) {
      effect.read(request, request.keyArgument(key));
      if (effect.valueBytes > 0 && largeKeys.wants(effect.valueBytes)) {
        SampledKey shown = keyOf(lane, request, request.keyArgument(key));
        if (shown != null) {
          largeKeys.add(shown, effect.valueBytes);
        }
      }
    }
  }

  void sawFlush() {
    log.flushed();
  }

  /** Returns null for the marker, which clients must not learn of. */
  private static @Nullable SampledKey keyOf(Lane lane, Request request, int argument) {
    byte[] bytes = request.bytes();
    int offset = request.offset(argument);
    int length = request.length(argument);
    if (Marker.isKey(bytes, offset, length)) {
      return null;
    }
    View view = lane.view();
    int owner = view.ownerOf(bytes, offset, length);
    String server = owner < 0 ? "none" : view.servers().get(owner).label();
    return SampledKey.of(bytes, offset, length, lane.mode().database(), server);
  }
}
