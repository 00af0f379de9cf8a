package dev.ringway.benchmarks.web;

import dev.ringway.benchmarks.load.BadReplyException;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** Pages as one proxy serves them. Its own requests are not timed, and check every byte. */
public record Site(int port, Optional<SSLContext> tls, Pages pages) {
  /** The only one that the load generators offer, so that no server can pick another. */
  static final String CIPHER = "TLS_AES_128_GCM_SHA256";

  private static final int CONNECTIONS = 32;

  /** Asks for every page once, which fills a cache. */
  public void fetchAll() {
    String body = Pages.body(pages.bytes());
    List<Wire> wires = new ArrayList<>();
    try {
      while (wires.size() < Math.min(CONNECTIONS, pages.count())) {
        wires.add(connect());
      }
      for (int first = 0; first < pages.count(); first += wires.size()) {
        int batch = Math.min(wires.size(), pages.count() - first);
        for (int i = 0; i < batch; i++) {
          Reply.ask(wires.get(i), port, pages.prefix() + (first + i));
        }
        wires.subList(0, batch).forEach(wire -> read(wire, body));
      }
    } finally {
      wires.forEach(Wire::close);
    }
  }

  /** Returns the size of a right reply over HTTP/1.1, with its head. */
  public int replyBytes() {
    try (Wire wire = connect()) {
      Reply.ask(wire, port, pages.prefix() + 0);
      return read(wire, Pages.body(pages.bytes())).bytes();
    }
  }

  String firstUrl() {
    return "%s://127.0.0.1:%d%s0"
        .formatted(tls.isPresent() ? "https" : "http", port, pages.prefix());
  }

  private Wire connect() {
    return tls.map(context -> Wire.to(port, context)).orElseGet(() -> Wire.to(port));
  }

  private Reply read(Wire wire, String body) {
    Reply reply = Reply.read(wire);
    if (!reply.body().equals(body)) {
      throw new BadReplyException("a page below " + pages.prefix() + " has a wrong body");
    }
    return reply;
  }
}
