package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * What a server said of itself when a connection began.
 *
 * @param run Redis's {@code run_id}; empty over memcached's protocol, where no data outlives a run
 * @param tokenSalt differs between servers and runs, whose CAS tokens may well be equal
 * @param seconds memcached's clock at {@code heardNanos}
 */
public record Identity(
    boolean isRingway, String run, long tokenSalt, long seconds, long heardNanos) {
  static final Identity UNKNOWN = new Identity(false, "", 0, 0, 0);

  private static final Pattern FIGURE =
      Pattern.compile("^(?:STAT )?(\\w+)[ :](\\S+)", Pattern.MULTILINE);
  private static final Pattern SECONDS = Pattern.compile("[0-9]{1,18}");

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
    long seconds = seconds(figures, "time");
    String start =
        address + " " + figures.get("pid") + " " + (seconds - seconds(figures, "uptime"));
    // Some clients keep a token in a signed long.
    long salt =
        UUID.nameUUIDFromBytes(start.getBytes(UTF_8)).getMostSignificantBits() & Long.MAX_VALUE;
    return new Identity(
        "ringway".equals(figures.get("server_name")),
        figures.getOrDefault("run_id", ""),
        salt,
        seconds,
        System.nanoTime());
  }

  private static long seconds(Map<String, String> figures, String name) {
    String figure = figures.getOrDefault(name, "");
    return SECONDS.matcher(figure).matches() ? Long.parseLong(figure) : 0;
  }

  /** Returns memcached's clock at a reading of ours, to within two seconds. */
  public long secondsAt(long nanos) {
    return seconds + TimeUnit.NANOSECONDS.toSeconds(nanos - heardNanos);
  }
}
