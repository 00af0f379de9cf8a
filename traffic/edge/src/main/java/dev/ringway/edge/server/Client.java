package dev.ringway.edge.server;

import dev.ringway.edge.http.Body;
import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Request;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Pipelines;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One client's connection, in what both versions of HTTP share: how a head becomes a request. */
final class Client {
  private static final Pattern ABSOLUTE = Pattern.compile("(?is)http(s?)://([^/?]*)(.*)");
  private static final int NO_DEFAULT_PORT = -1;

  private final HttpServer server;
  private final Loop loop;
  private final @Nullable InetSocketAddress socket;
  private final boolean secure;
  private Service service;
  private Caller peer;
  private int lastHeard;

  // A client mostly names one host, which is then checked once.
  private @Nullable String lastHost;
  private int lastDefaultPort;
  private String lastAuthority = "";

  Client(HttpServer server, Loop loop, Channel channel, boolean secure) {
    this.server = server;
    this.loop = loop;
    this.secure = secure;
    socket = channel.remoteAddress() instanceof InetSocketAddress remote ? remote : null;
    service = server.service();
    peer = peerOf(socket, service);
  }

  private static Caller peerOf(@Nullable InetSocketAddress socket, Service service) {
    return socket == null
        ? new Caller("unknown", false)
        : new Caller(NetUtil.toAddressString(socket.getAddress()), service.trusts().test(socket));
  }

  HttpServer server() {
    return server;
  }

  Loop loop() {
    return loop;
  }

  Caller peer() {
    return peer;
  }

  ClientLimits limits() {
    return server.service().limits();
  }

  void heard() {
    lastHeard = Pipelines.heard(loop, lastHeard);
  }

  /** The headers have lost the {@code Host} and what concerns only the connection. */
  Request request(
      HttpMethod method,
      String target,
      @Nullable String host,
      HttpHeaders headers,
      @Nullable Body body)
      throws Refusal {
    if (!service.equals(server.service())) {
      service = server.service();
      peer = peerOf(socket, service);
    }
    if (service.tls() != null && !secure) {
      throw Refusal.bad("this port speaks only TLS; use https://");
    }
    boolean isChild = service.kinship() != null && service.kinship().isShownIn(headers);
    boolean https = (isChild || peer.trusted()) ? ProxyChain.wasSecure(headers, secure) : secure;
    Caller caller = peer;
    if (isChild) {
      caller = new Caller(peer.address(), true, headers.get("x-real-ip", peer.address()));
    } else if (peer.trusted()) {
      caller = ProxyChain.caller(headers, peer, service.trusts());
    }
    if (method.equals(HttpMethod.CONNECT)) {
      if (!service.forwardProxy()) {
        throw new Refusal(HttpResponseStatus.NOT_IMPLEMENTED, "this port is no forward proxy");
      }
      String destination = Targets.authority(target, NO_DEFAULT_PORT);
      return new Request(loop, caller, method, false, destination, "", headers, body);
    }
    String path = target;
    String named = host;
    Matcher absolute = target.startsWith("/") ? null : ABSOLUTE.matcher(target);
    if (absolute != null && absolute.matches()) {
      https = service.forwardProxy() ? !absolute.group(1).isEmpty() : https;
      named = absolute.group(2);
      path = absolute.group(3).startsWith("/") ? absolute.group(3) : "/" + absolute.group(3);
    } else if (service.forwardProxy()) {
      throw Refusal.bad("this port is a forward proxy; send a whole http:// or https:// URL");
    }
    if (!(path.equals("*") && method.equals(HttpMethod.OPTIONS))) {
      Targets.checkPathAndQuery(path);
    }
    if (headers.contains(HttpHeaderNames.EXPECT)) {
      throw new Refusal(HttpResponseStatus.EXPECTATION_FAILED, "only 100-continue is known");
    }
    return new Request(loop, caller, method, https, authority(named, https), path, headers, body);
  }

  private String authority(@Nullable String host, boolean https) throws Refusal {
    if (host == null) {
      throw Refusal.bad("the request names no host; add a Host header");
    }
    int defaultPort = https ? 443 : 80;
    if (!host.equals(lastHost) || defaultPort != lastDefaultPort) {
      lastAuthority = Targets.authority(host, defaultPort);
      lastHost = host;
      lastDefaultPort = defaultPort;
    }
    return lastAuthority;
  }
}
