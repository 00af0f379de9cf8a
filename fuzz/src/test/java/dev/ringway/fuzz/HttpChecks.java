package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.onePiece;
import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.text;
import static java.util.function.UnaryOperator.identity;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Messages through the edge. In an input, {@code @@} stands before each answer of a backend. */
final class HttpChecks {
  static final List<Check> ALL =
      List.of(
          new Check("HTTP/1.1", HttpChecks::proxy),
          new Check("cache", CacheCheck::verify),
          new Check("HTTP/2 heads", HttpChecks::heads),
          new Check("HTTP/2 frames", input -> overHttp2(scriptOf(input).get(0), input)));

  private static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(4, 0, 0, "");

  /** What a recipient may either refuse or repair, so that there is no one right reading. */
  private static final Pattern FORGIVABLE =
      Pattern.compile("(?s)[\\x00- \\x7f].*|.*(?:\\r\\n[ \\t]|\\r[^\\n]|\\x00).*");

  private static final Pattern SPACE_IN_A_NAME =
      Pattern.compile("\\r\\n(?!HTTP/1\\.1 \\d)[^:\\r]*[ \\t]");

  private HttpChecks() {}

  static List<String> scriptOf(byte[] input) {
    return List.of(text(input).split("@@", -1));
  }

  static boolean isHttp2(byte[] input) {
    return text(input).startsWith("PRI");
  }

  private static void proxy(byte[] input) {
    if (!isHttp2(input)) {
      List<String> script = scriptOf(input);
      HttpRun whole = new HttpRun(script, onePiece(), identity());
      HttpRun inPieces = new HttpRun(script, Oracles.pieces(input), identity());
      List<String> one = passedOn(whole, script.get(0));
      List<String> other = passedOn(inPieces, script.get(0));
      requireSame(one, other, "messages do not depend on how they arrive");
    }
  }

  /** The edge must find each body where RFC 9112 does. Lists the messages up to a broken one. */
  private static List<String> passedOn(HttpRun run, String requests) {
    List<HttpMessage> responses = run.responses();
    List<String> messages = new ArrayList<>();
    int at = 0;
    for (HttpRun.Fetch fetch : run.fetches) {
      if (!fetch.sent().isWhole()
          || fetch.request() * 2 != messages.size()
          || FORGIVABLE.matcher(requests.substring(at)).matches()) {
        break;
      }
      HttpMessage request = HttpMessage.request(requests, at);
      require(request.isWhole(), "only a whole, well-formed request is passed on");
      requireSame(request.body(), fetch.sent().body(), "a request keeps its body");
      messages.add(fetch.sent().firstLine() + fetch.sent().fields());
      at = request.end();

      HttpMessage got = fetch.request() < responses.size() ? responses.get(fetch.request()) : null;
      if (got == null || got.status() == 502 || got.status() == 101) {
        break;
      }
      HttpMessage answer = HttpMessage.response(fetch.answer(), 0, run.isHead(fetch.request()));
      // To a client of HTTP/1.0, only a reset shows a break. Netty reads a backend's head
      // leniently.
      if (answer.status() != 0
          && !FORGIVABLE.matcher(fetch.answer()).matches()
          && (answer.isWhole() || !SPACE_IN_A_NAME.matcher(fetch.answer()).find())
          && request.firstLine().endsWith("1.1")) {
        require(answer.isWhole(), "only a whole, well-formed response arrives as one");
        requireSame(answer.body(), got.body(), "a response keeps its body");
      } else {
        break;
      }
      messages.add(got.firstLine() + got.body());
    }
    return messages;
  }

  /** The input is a line {@code name=value} for each field, an empty line, and a line a frame. */
  private static void heads(byte[] input) {
    String[] parts = scriptOf(input).get(0).split("\n\n", 2);
    StringBuilder block = new StringBuilder();
    for (String line : parts[0].split("\n", -1)) {
      String[] field = (line.contains("=") ? line : line + "=").split("=", 2);
      block.append('\0').append(literal(field[0])).append(literal(field[1]));
    }
    List<String> data = parts.length == 1 ? List.of() : List.of(parts[1].split("\n", -1));
    StringBuilder frames = new StringBuilder(frame(1, data.isEmpty() ? 5 : 4, 1, block.toString()));
    for (int i = 0; i < data.size(); i++) {
      frames.append(frame(0, i == data.size() - 1 ? 1 : 0, 1, data.get(i)));
    }
    for (HttpRun.Fetch fetch : overHttp2(frames.toString(), input).fetches) {
      // A body that is longer than its head says has passed in part before that shows.
      boolean isMeasured = !fetch.sent().valuesOf("content-length").isEmpty();
      String body = String.join("", data);
      require(
          !fetch.sent().isWhole()
              || (isMeasured
                  ? body.startsWith(fetch.sent().body())
                  : body.equals(fetch.sent().body())),
          "a request keeps its body");
    }
  }

  private static HttpRun overHttp2(String frames, byte[] input) {
    List<String> script = new ArrayList<>(scriptOf(input));
    script.set(0, PREFACE + frames);
    return new HttpRun(script, Oracles.pieces(input), identity());
  }

  private static String literal(String text) {
    int length = Math.min(text.length(), 126);
    return (char) length + text.substring(0, length);
  }

  private static String frame(int type, int flags, int stream, String payload) {
    int length = payload.length();
    int[] head = {0, length >> 8, length & 0xff, type, flags, 0, 0, 0, stream};
    return new String(head, 0, head.length) + payload;
  }
}
