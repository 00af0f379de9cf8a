package dev.ringway.edge.server;

import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.origin.ObjectStore;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.fuzz.Oracles;
import dev.ringway.transport.Network;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.NetUtil;
import io.netty.util.ReferenceCountUtil;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** What a client says of the resource that it wants, and of itself. */
public final class TargetChecks {
  private static final Pattern ESCAPE = Pattern.compile("(?i)%(2e|2f|5c|3b)");
  private static final Network PROXIES = Network.parse("10.0.0.0/8");

  private static final ResponseSink NOBODY =
      (ResponseSink)
          Proxy.newProxyInstance(
              ResponseSink.class.getClassLoader(),
              new Class<?>[] {ResponseSink.class},
              (sink, method, arguments) -> ReferenceCountUtil.release(arguments[0]));

  /** It names its objects as a directory does its files. */
  private static final Handler BUCKET =
      new ObjectStore(TargetChecks::askedOfTheStore, "store", "/site", "index", Duration.ZERO);

  private TargetChecks() {}

  /** However leniently a backend reads a path that is let through, it takes no step up. */
  public static void target(String target) {
    try {
      Targets.checkPathAndQuery(target);
      String path =
          ESCAPE
              .matcher(target.split("\\?", 2)[0])
              .replaceAll(
                  escape ->
                      escape.group().matches("%5.") ? "/" : URI.create(escape.group()).getPath());
      List<String> segments =
          List.of(path.replace('\\', '/').replaceAll(";[^/]*", "").split("/", -1));
      require(!segments.contains("..") && !segments.contains("."), "no dot segment gets through");
    } catch (Refusal refused) {
      // The bucket must be safe without that check too.
    }
    HttpHeaders none = new DefaultHttpHeaders();
    BUCKET.handle(
        new Request(null, Caller.EDGE, HttpMethod.GET, false, "a", target, none, null), NOBODY);
  }

  private static void askedOfTheStore(Request request, ResponseSink response) {
    URI asked = URI.create(request.target());
    requireSame(
        request.target(), asked.normalize().getRawPath(), "an object's name is a plain path");
    require(asked.getPath().startsWith("/site/"), "an object is below the prefix");
    require(
        !asked.getPath().replace("/.well-known", "").contains("/."), "nothing hidden is served");
  }

  public static void host(String sent) {
    String authority = orNull(sent);
    if (authority != null) {
      require(authority.matches("[a-z0-9_.~:\\[\\]-]+"), "a host can stand in any header");
      requireSame(authority, orNull(authority), "a host has one spelling");
    }
    Oracles.roundTrip(sent, ServerUrl::parse, ServerUrl::toString);
  }

  private static String orNull(String host) {
    try {
      return Targets.authority(host, 80);
    } catch (Refusal refused) {
      return null;
    }
  }

  /** A client cannot change who it is taken for by what it puts before its own address. */
  public static void chain(HttpHeaders claims) {
    Caller proxy = new Caller("10.0.0.1", true);
    String client = ProxyChain.caller(claims, proxy, PROXIES::has).client();
    require(
        NetUtil.isValidIpV4Address(client) || NetUtil.isValidIpV6Address(client),
        "a client is an address");
    claims.add("x-forwarded-for", "192.0.2.7, 10.0.0.2");
    requireSame("192.0.2.7", ProxyChain.caller(claims, proxy, PROXIES::has).client(), "the client");
  }
}
