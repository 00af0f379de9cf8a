package dev.ringway.handover;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.cluster.Progress;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.survey.ServerAccess;
import dev.ringway.handover.survey.Survey;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.View;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Publishes how far the change has come. Confined to the leader's loop. */
final class ProgressMeter {
  private static final long PERIOD_NANOS = Duration.ofMillis(400).toNanos();
  private static final int SAMPLE_KEYS = 10_000;

  /** The weight of the last period in the speed. */
  private static final double SMOOTHING = 0.4;

  private final RingRecord record;
  private final Tasks tasks;
  private @Nullable RingState last;
  private long moved;
  private volatile long expected;
  private long counted;
  private long movedWhenPublished;
  private long publishedNanos;
  private double speed;

  ProgressMeter(RingRecord record, Tasks tasks) {
    this.record = record;
    this.tasks = tasks;
  }

  /** Call it while another process leads, so that its count is taken over later. */
  void standBy(long everMoved) {
    last = null;
    counted = everMoved;
  }

  void update(View view, long everMoved, String obstacle) {
    RingState state = view.state();
    moved += everMoved - counted;
    counted = everMoved;
    boolean isNewEpoch = last == null || last.epoch() != state.epoch();
    if (isNewEpoch) {
      enter(view);
    }
    long now = System.nanoTime();
    if (isNewEpoch || now - publishedNanos >= PERIOD_NANOS) {
      double recent =
          Math.max(0, moved - movedWhenPublished)
              * 1e9
              / Math.max(PERIOD_NANOS, now - publishedNanos);
      speed =
          state.step() != Step.MOVE
              ? 0
              : speed == 0 ? recent : speed + SMOOTHING * (recent - speed);
      publishedNanos = now;
      movedWhenPublished = moved;
      Progress progress =
          new Progress(
              state.epoch(), moved, Math.max(expected, moved), Math.round(speed), obstacle);
      if (!progress.equals(record.progress())) {
        record.publish(progress);
      }
    }
  }

  private void enter(View view) {
    RingState state = view.state();
    if (last == null) {
      moved = record.progress().keysMoved();
      expected = record.progress().keysExpected();
      movedWhenPublished = moved;
    } else if (isGoingBack(state) && !isGoingBack(last)) {
      expected = moved;
      moved = 0;
    }
    if (state.step() == Step.PREPARE) {
      moved = 0;
      expected = 0;
    } else if (state.step() == Step.GATHER) {
      moved = 0;
      tasks.inBackground(state, survey -> expected = estimate(view, survey));
    }
    last = state;
  }

  private static boolean isGoingBack(RingState state) {
    return state.change() != null && state.change().aborted();
  }

  private static long estimate(View view, Survey survey) {
    long keys = 0;
    for (String address : view.state().source().addressesIn()) {
      try (ServerAccess server = survey.open(view.serverAt(address))) {
        keys += server.countKeys();
      }
    }
    long moving =
        IntStream.range(0, SAMPLE_KEYS)
            .mapToObj(sample -> UUID.randomUUID().toString().getBytes(US_ASCII))
            .filter(key -> view.routeOf(key, 0, key.length) == View.HANDOVER)
            .count();
    return keys * moving / SAMPLE_KEYS;
  }
}
