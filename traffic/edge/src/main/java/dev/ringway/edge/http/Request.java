package dev.ringway.edge.http;

import dev.ringway.transport.Loop;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import org.jspecify.annotations.Nullable;

/**
 * A request, whichever version of HTTP brought it.
 *
 * @param secure whether the URL's scheme is https
 * @param authority host and perhaps port, in lower case and without the scheme's default port. It
 *     stands in for the {@code Host} header, which the headers do not have
 * @param target path and query as they were sent, starting with a slash; {@code *} for OPTIONS;
 *     empty for CONNECT
 * @param headers with {@code Upgrade} only if the client asks for a WebSocket
 * @param body null if there is none. A WebSocket or CONNECT request always has one
 */
public record Request(
    Loop loop,
    Caller caller,
    HttpMethod method,
    boolean secure,
    String authority,
    String target,
    HttpHeaders headers,
    @Nullable Body body) {

  /** A request for the same URL, without a body, such as a cache sends to validate. */
  public Request as(HttpMethod newMethod, HttpHeaders newHeaders) {
    return new Request(loop, caller, newMethod, secure, authority, target, newHeaders, null);
  }

  public Request to(String newAuthority, String newTarget) {
    return new Request(loop, caller, method, secure, newAuthority, newTarget, headers, body);
  }

  public Request with(String newAuthority, HttpHeaders newHeaders) {
    return new Request(loop, caller, method, secure, newAuthority, target, newHeaders, body);
  }

  /** The target without its query. */
  public String path() {
    int query = target.indexOf('?');
    return query < 0 ? target : target.substring(0, query);
  }

  /** The authority without its port. An IPv6 address keeps its brackets. */
  public String host() {
    int colon = authority.lastIndexOf(':');
    return colon > authority.lastIndexOf(']') ? authority.substring(0, colon) : authority;
  }

  public String scheme() {
    return secure ? "https" : "http";
  }

  public String url() {
    return scheme() + "://" + authority + target;
  }
}
