package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.text;

import dev.ringway.node.EmbeddedNode;
import dev.ringway.protocol.MemcachedConversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Routing;
import dev.ringway.protocol.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Requests are the same however they arrive. What a router passes on for one is, to the next
 * parser, exactly one request that is answered and means the same.
 */
record RequestChecks<R extends Request>(
    Supplier<RequestParser<R>> parsers, Supplier<R> views, Function<R, String> details) {

  private static final Statistics NO_FIGURES = new Statistics(sink -> {});

  static final RequestChecks<MemcachedRequest> MEMCACHED =
      new RequestChecks<>(
          () -> new MemcachedConversation(NO_FIGURES, null, EmbeddedNode.MAX_VALUE_BYTES).parser(),
          MemcachedRequest::new,
          RequestChecks::detailsOf);

  static final RequestChecks<RespRequest> RESP =
      new RequestChecks<>(RespRequest::newParser, RespRequest::new, RequestChecks::detailsOf);

  static void memcached(byte[] input) {
    MEMCACHED.verify(input);
  }

  static void resp(byte[] input) {
    RESP.verify(input);
  }

  private void verify(byte[] input) {
    requireSame(
        parse(input, Oracles.onePiece()),
        parse(input, Oracles.pieces(input)),
        "requests do not depend on how they arrive");
  }

  private List<String> parse(byte[] input, IntSupplier pieces) {
    RequestParser<R> parser = parsers.get();
    R request = views.get();
    List<String> seen = new ArrayList<>();
    Arrivals.offer(
        input,
        pieces,
        (bytes, from) -> {
          if (!parser.parse(bytes, from, bytes.length, request)) {
            return from;
          }
          if (request.endsConnection()) {
            seen.add(request.refusal());
            return Arrivals.STOP;
          }
          seen.add(request.end() - from + " bytes: " + describe(request));
          return request.end();
        });
    return seen;
  }

  private String describe(R request) {
    if (request.refusal() != null) {
      return request.isSilent() + request.refusal();
    }
    String meaning = meaningOf(request);
    if (request.routing() != Routing.LOCAL) {
      Output out = new Output();
      request.writeTo(out);
      R passedOn = onlyRequestIn(Arrays.copyOf(out.bytes(), out.size()));
      require(!passedOn.isSilent(), "a request that is passed on is answered");
      requireSame(meaning, meaningOf(passedOn), "a request that is passed on means the same");
      requireSame(meaning, meaningOf(onlyRequestIn(request.copyOfWhole())), "so does a copy");
    }
    return request.isSilent() + meaning;
  }

  private R onlyRequestIn(byte[] bytes) {
    R request = views.get();
    require(parsers.get().parse(bytes, 0, bytes.length, request), "router and node see it whole");
    requireSame(null, request.refusal(), "a node takes what a router passes on");
    requireSame(bytes.length, request.end(), "router and node agree where it ends");
    return request;
  }

  private String meaningOf(R request) {
    StringBuilder meaning = new StringBuilder(details.apply(request));
    for (int key = 0; key < request.keys(); key++) {
      require(request.keyArgument(key) < request.arguments(), "each key is an argument");
      meaning.append(" key ").append(text(request.copyOf(request.keyArgument(key))));
    }
    return meaning.toString();
  }

  private static String detailsOf(MemcachedRequest request) {
    String value =
        request.valueLength() == 0
            ? ""
            : text(request.bytes(), request.valueOffset(), request.valueLength());
    return switch (request.command()) {
      case SET, ADD, REPLACE, APPEND, PREPEND, CAS ->
          List.of(request.command(), request.flags(), request.expiry(), request.number(), value)
              .toString();
      case MG, MS, MD, MA ->
          List.of(
                  request.command(),
                  request.meta().clientFlags(),
                  request.meta().token(),
                  request.meta().amount(),
                  request.meta().mode(),
                  value)
              .toString();
      default -> request.command().name();
    };
  }

  private static String detailsOf(RespRequest request) {
    StringBuilder words = new StringBuilder().append(request.destination());
    for (int argument = 0; argument < request.arguments(); argument++) {
      words.append(' ').append(text(request.copyOf(argument)));
    }
    return words.append(request.otherDatabase()).append(request.overwrites()).toString();
  }
}
