package dev.ringway.edge.cache;

import dev.ringway.edge.http.Request;
import java.util.List;

/**
 * Request headers by which frameworks let the sender change the URL or method that they act on.
 * Origins seldom name them in {@code Vary}, so one request could poison a URL for everyone. The
 * cache therefore always tells responses apart by them.
 */
final class Steering {
  static final List<String> HEADERS =
      List.of(
          "forwarded",
          "x-forwarded-host",
          "x-forwarded-port",
          "x-forwarded-prefix",
          "x-forwarded-proto",
          "x-forwarded-protocol",
          "x-forwarded-scheme",
          "x-forwarded-server",
          "x-forwarded-ssl",
          "x-host",
          "x-original-host",
          "x-original-url",
          "x-rewrite-url",
          "x-http-method",
          "x-http-method-override",
          "x-method-override");

  private Steering() {}

  /** What they say that the URL does not. It is empty for what a child edge sends. */
  static String of(Request request) {
    StringBuilder steering = new StringBuilder();
    for (String name : HEADERS) {
      for (String value : request.headers().getAll(name)) {
        if (!addsNothing(request, name, value)) {
          steering.append(name).append('=').append(withoutAddresses(name, value)).append('\r');
        }
      }
    }
    return steering.toString();
  }

  private static boolean addsNothing(Request request, String name, String value) {
    return switch (name) {
      case "x-forwarded-host" -> value.equals(request.authority());
      case "x-forwarded-proto" -> value.equals(request.scheme());
      case "forwarded" ->
          List.of("host=" + request.authority(), "proto=" + request.scheme())
              .containsAll(pairs(value));
      default -> false;
    };
  }

  private static String withoutAddresses(String name, String value) {
    return name.equals("forwarded") ? String.join(";", pairs(value)) : value;
  }

  private static List<String> pairs(String forwarded) {
    return FieldLists.split(forwarded, ',').stream()
        .flatMap(hop -> FieldLists.split(hop, ';').stream())
        .filter(pair -> !pair.startsWith("for=") && !pair.startsWith("by="))
        .map(pair -> pair.replace("\"", ""))
        .toList();
  }
}
