package dev.ringway.edge.server;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Heads;
import dev.ringway.edge.http.Request;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Instant;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A line of JSON for each request. Queries are left out, since they often hold secrets. */
public final class AccessLog {
  /** As in nginx, for a client that left before the head. */
  private static final int CLIENT_LEFT = 499;

  private static final int MAX_FIELD_CHARS = 2048;

  private final Consumer<String> lines;

  /** The lines are handed over on the loops, so that must not block. */
  public AccessLog(Consumer<String> lines) {
    this.lines = lines;
  }

  Entry begin(Caller peer, HttpMethod method, String target, String version) {
    return new Entry(peer.client(), method, target, version);
  }

  /** What is known of one request so far. */
  final class Entry {
    private final long startNanos = System.nanoTime();
    private final HttpMethod method;
    private final String version;
    private String client;
    private String path;
    private @Nullable String host;
    private @Nullable String agent;
    private @Nullable String cache;
    private int status = CLIENT_LEFT;
    private long bytes;

    private Entry(String client, HttpMethod method, String target, String version) {
      this.client = client;
      this.method = method;
      this.version = version;
      // A refused URL may have a password in it.
      path = target.startsWith("/") ? target.split("\\?", 2)[0] : "";
    }

    void describe(Request request) {
      client = request.caller().client();
      host = request.authority();
      path = request.path();
      agent = request.headers().get(HttpHeaderNames.USER_AGENT);
    }

    void answered(int code, HttpHeaders headers) {
      status = code;
      cache =
          headers.contains("cache-status")
              ? String.join(", ", headers.getAll("cache-status"))
              : null;
    }

    void answered(ByteBuf ready, int headBytes) {
      ByteBuf head = ready.slice(ready.readerIndex(), headBytes);
      answered(Heads.readStatus(head).code(), Heads.readHeaders(head));
      sent(ready.readableBytes() - headBytes);
    }

    void sent(int length) {
      bytes += length;
    }

    void write(boolean whole) {
      StringBuilder line = new StringBuilder(256).append("{\"time\":\"");
      line.append(Instant.ofEpochMilli(System.currentTimeMillis())).append('"');
      text(line, "client", client);
      text(line, "method", method.name());
      text(line, "host", host);
      text(line, "path", path);
      text(line, "version", version);
      line.append(",\"status\":").append(status).append(",\"bytes\":").append(bytes);
      line.append(",\"micros\":").append((System.nanoTime() - startNanos) / 1000);
      line.append(",\"whole\":").append(whole);
      text(line, "cache", cache);
      text(line, "agent", agent);
      lines.accept(line.append('}').toString());
    }
  }

  private static void text(StringBuilder line, String name, @Nullable String value) {
    if (value == null) {
      return;
    }
    line.append(",\"").append(name).append("\":\"");
    for (int i = 0; i < Math.min(value.length(), MAX_FIELD_CHARS); i++) {
      char next = value.charAt(i);
      if (next < ' ' || next > '~' || next == '"' || next == '\\') {
        line.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        line.append(next);
      }
    }
    line.append('"');
  }
}
