package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.proxy.EmbeddedBackend;
import dev.ringway.edge.proxy.Forwarding;
import dev.ringway.edge.server.EmbeddedEdge;
import dev.ringway.transport.EmbeddedLoop;
import dev.ringway.transport.EmbeddedSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import tools.jackson.databind.json.JsonMapper;

/**
 * One client's connection to an edge, whose backends answer from a script. Whatever comes in, all
 * that goes out must be well formed.
 */
final class HttpRun {
  private static final String USUAL_ANSWER = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";
  private static final EmbeddedLoop LOOP = new EmbeddedLoop();
  private static final Forwarding FORWARDING = new Forwarding();

  /** What a backend was sent and has answered, for the client's request with this number. */
  record Fetch(int request, HttpMessage sent, String answer) {}

  /** Those that the edge has not refused. */
  final List<Request> requests = new ArrayList<>();

  final List<Fetch> fetches = new ArrayList<>();
  private final List<EmbeddedSocket> backends = new ArrayList<>();
  private final List<Integer> askers = new ArrayList<>();
  private final String output;
  private final boolean hasEnded;

  /**
   * @param script what the client sends, and then the answer of each backend in turn
   * @param layer stands between the client and the backends
   */
  HttpRun(List<String> script, IntSupplier pieces, UnaryOperator<Handler> layer) {
    Handler proxy =
        (request, response) -> {
          askers.add(requests.size() - 1);
          backends.add(EmbeddedBackend.call(LOOP, FORWARDING, request, response));
        };
    Handler guarded = FORWARDING.guard(layer.apply(proxy));
    Handler noting =
        (request, response) -> {
          requests.add(request);
          guarded.handle(request, response);
        };
    try {
      EmbeddedSocket client = EmbeddedEdge.connect(LOOP, noting, JsonMapper.shared()::readTree);
      LOOP.send(client, script.get(0), pieces);
      for (int i = 0; i < backends.size(); i++) {
        boolean isScripted = i + 1 < script.size() && !script.get(i + 1).isEmpty();
        answer(i, isScripted ? script.get(i + 1) : USUAL_ANSWER, pieces);
      }
      output = client.takeOutput();
      hasEnded = client.hasEnded();
    } finally {
      LOOP.reset();
    }
  }

  private void answer(int number, String answer, IntSupplier pieces) {
    EmbeddedSocket backend = backends.get(number);
    String wire = backend.takeOutput();
    HttpMessage sent = HttpMessage.request(wire, 0);
    require(sent.end() != HttpMessage.MALFORMED, "a backend gets a well-formed request: " + wire);
    if (sent.isWhole()) {
      requireSame(wire.length(), sent.end(), "a backend gets one request");
      require(
          sent.firstLine().matches("[!-~]+ (/[^\\x00- ]*|\\*) HTTP/1\\.1"),
          "a request line has three words: " + wire);
      requireSame(1, sent.valuesOf("host").size(), "a request has one host");
      requireSame(1, sent.valuesOf("x-forwarded-for").size(), "only the edge names the client");
    }
    fetches.add(new Fetch(askers.get(number), sent, answer));
    LOOP.send(backend, answer, pieces);
    LOOP.endInput(backend);
  }

  boolean isHead(int request) {
    return request < requests.size() && requests.get(request).method().name().equals("HEAD");
  }

  /** The whole responses that a client of HTTP/1.1 has got. */
  List<HttpMessage> responses() {
    List<HttpMessage> responses = new ArrayList<>();
    for (int at = 0; at < output.length(); ) {
      HttpMessage response = HttpMessage.response(output, at, isHead(responses.size()));
      require(response.end() != HttpMessage.MALFORMED, "a response is well formed: " + output);
      if (!response.isWhole()) {
        require(hasEnded, "a response that is cut off ends its connection: " + output);
        break;
      }
      responses.add(response);
      at = response.end();
    }
    require(responses.size() <= requests.size() + 1, "a request gets one response");
    require(hasEnded || responses.size() == requests.size(), "no request is left waiting");
    return responses;
  }
}
