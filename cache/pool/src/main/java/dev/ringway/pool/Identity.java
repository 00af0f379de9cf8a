package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.ring.change.RecordedRun;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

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

    boolean isWarm() {
      return !restoredFrom.isEmpty();
    }
  }

  static final Identity UNKNOWN = new Identity(false, "", 0, 0, 0, 0, Restart.NONE);

  private static final Pattern FIGURE =
      Pattern.compile("^(?:STAT )?(\\w+)[ :](\\S+)", Pattern.MULTILINE);
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

  static void writeQuestion(Protocol protocol, Output out) {
    if (protocol == Protocol.RESP) {
      Resp.command(out, "INFO", "server");
    } else {
      out.writeLine("stats");
    }
  }

  static Identity parse(Reply answer, String address) {
    Map<String, String> figures = new HashMap<>();
    FIGURE
        .matcher(answer.toString())
        .results()
        .forEach(line -> figures.put(line.group(1), line.group(2)));
    long seconds = number(figures, "time");
    String start = address + " " + figures.get("pid") + " " + (seconds - number(figures, "uptime"));
    // Some clients keep a token in a signed long.
    long salt =
        UUID.nameUUIDFromBytes(start.getBytes(UTF_8)).getMostSignificantBits() & Long.MAX_VALUE;
    return new Identity(
        "ringway".equals(figures.get("server_name")),
        figures.getOrDefault("run_id", ""),
        salt,
        seconds,
        System.nanoTime(),
        number(figures, "curr_items"),
        new Restart(
            Duration.ofMillis(
                Math.min(
                    number(figures, "restart_grace_ms"), RecordedRun.LONGEST_GRACE.toMillis())),
            figures.getOrDefault("restored_from", ""),
            number(figures, "stopping") != 0));
  }

  private static long number(Map<String, String> figures, String name) {
    String figure = figures.getOrDefault(name, "");
    return NUMBER.matcher(figure).matches() ? Long.parseLong(figure) : 0;
  }

  /** Returns memcached's clock at a reading of ours, to within two seconds. */
  public long secondsAt(long nanos) {
    return seconds + TimeUnit.NANOSECONDS.toSeconds(nanos - heardNanos);
  }
}
