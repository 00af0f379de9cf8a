package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.ring.change.RecordedRun;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * What a server said of itself when a connection began.
 *
 * @param run Redis's {@code run_id}; empty on memcached, where no data outlives a run
 * @param tokenSalt differs between servers and runs, whose CAS tokens may well be equal
 * @param seconds memcached's clock at {@code heardNanos}
 * @param items how many it holds, over memcached's protocol
 */
public record Identity(
    boolean isRingway,
    String run,
    long tokenSalt,
    long seconds,
    long heardNanos,
    long items,
    Restart restart) {
  /**
   * What a Ringway node says of its snapshots.
   *
   * @param grace zero if it saves none
   * @param restoredFrom the run whose snapshot it has loaded, or empty
   */
  public record Restart(Duration grace, String restoredFrom, boolean isStopping) {
    static final Restart NONE = new Restart(Duration.ZERO, "", false);

    private static Restart of(Figures figures) {
      long graceMillis = Math.max(0, figures.number("restart_grace_ms"));
      return new Restart(
          Duration.ofMillis(Math.min(graceMillis, RecordedRun.LONGEST_GRACE.toMillis())),
          figures.word("restored_from"),
          figures.number("stopping") > 0);
    }

    boolean isWarm() {
      return !restoredFrom.isEmpty();
    }
  }

  static final Identity UNKNOWN = new Identity(false, "", 0, 0, 0, 0, Restart.NONE);

  static void writeQuestion(Protocol protocol, Output out) {
    if (protocol == Protocol.RESP) {
      Resp.command(out, "INFO", "server");
    } else {
      out.writeLine("stats");
    }
  }

  static Identity parse(Reply answer, String address) {
    Figures figures = Figures.ofLines(answer.toString().lines());
    long seconds = figures.number("time");
    String start = address + " " + figures.word("pid") + " " + (seconds - figures.number("uptime"));
    // Some clients keep a token in a signed long.
    long salt =
        UUID.nameUUIDFromBytes(start.getBytes(UTF_8)).getMostSignificantBits() & Long.MAX_VALUE;
    return new Identity(
        figures.isOfRingway(),
        figures.word("run_id"),
        salt,
        seconds,
        System.nanoTime(),
        figures.number("curr_items"),
        Restart.of(figures));
  }

  /** Returns memcached's clock at a reading of ours, to within two seconds. */
  public long secondsAt(long nanos) {
    return seconds + TimeUnit.NANOSECONDS.toSeconds(nanos - heardNanos);
  }
}
