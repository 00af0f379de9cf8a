package dev.ringway.benchmarks.web;

import dev.ringway.benchmarks.servers.Proxies;
import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.benchmarks.servers.Tls;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import java.nio.file.Path;
import java.util.List;

/** Starts the edge, HAProxy or Varnish in front of an origin, as {@link Nginx#proxy} does nginx. */
public final class HttpProxies {
  /** Room for the pages of all rows together. */
  public static final int CACHE_MIB = 1536;

  /** Varnish always logs to shared memory. This leaves out the records that every request has. */
  private static final String NO_LOG =
      "vsl_mask=-Begin,-End,-Link,-Timestamp,-Hit,-TTL,-Filters,-Storage,-Length,-Fetch_Body,"
          + "-VCL_call,-VCL_return,-VCL_use,-BackendOpen,-BackendClose,"
          + "-ReqStart,-ReqMethod,-ReqURL,-ReqProtocol,-ReqHeader,-ReqUnset,-ReqAcct,"
          + "-RespProtocol,-RespStatus,-RespReason,-RespHeader,-RespUnset,"
          + "-BereqMethod,-BereqURL,-BereqProtocol,-BereqHeader,-BereqUnset,-BereqAcct,"
          + "-BerespProtocol,-BerespStatus,-BerespReason,-BerespHeader,-BerespUnset";

  private HttpProxies() {}

  public static RealServer ringway(RealServer origin, boolean tls) {
    int port = Ports.free();
    String listener =
        tls
            ? "tls_listen: %d\n  certificates: [{certificate: '%s', key: '%s'}]"
                .formatted(port, Tls.SERVER.certificate(), Tls.SERVER.key())
            : "listen: " + port;
    Path file =
        TempFiles.write(
            """
            backends:
              origin: {servers: ['http://%s']}
            edge:
              %s
              cache: {memory: %dm}
              routes:
                - {path: /hit, backends: origin}
                - {path: /pass, backends: origin, cache: false}
            """
                .formatted(origin.address(), listener, CACHE_MIB));
    return Launcher.start(
        port, "edge", "--config", "" + file, "--threads", "1", "--admin-port", "" + Ports.free());
  }

  public static RealServer haproxy(RealServer origin, boolean tls) {
    int port = Ports.free();
    String listener = tls ? " ssl crt '%s' alpn h2,http/1.1".formatted(Tls.identity()) : "";
    Path file =
        TempFiles.write(
            """
            global
              nbthread 1
              maxconn 500
              tune.bufsize 131072
            defaults
              mode http
              http-reuse always
              timeout connect 10s
              timeout client 1h
              timeout server 1h
            cache pages
              total-max-size %d
              max-object-size 200000
              max-age 86400
            frontend bench
              bind 127.0.0.1:%d%s
              use_backend pass if { path_beg /pass/ }
              default_backend hit
            backend hit
              http-request cache-use pages
              http-response cache-store pages
              server origin %4$s
            backend pass
              server origin %4$s
            """
                .formatted(CACHE_MIB, port, listener, origin.address()));
    return Proxies.haproxy(file, port);
  }

  /** Varnish needs a thread for each request in flight, so its one worker is a pool on one core. */
  public static RealServer varnish(RealServer origin) {
    int port = Ports.free();
    Path vcl =
        TempFiles.write(
            """
            vcl 4.1;
            backend origin { .host = "127.0.0.1"; .port = "%d"; }
            sub vcl_recv {
              if (req.url ~ "^/pass/") { return (pass); }
              return (hash);
            }
            """
                .formatted(origin.port()));
    ProcessBuilder command = new ProcessBuilder("" + Programs.require("varnishd"), "-F");
    List<String> args = command.command();
    args.addAll(List.of("-j", "none", "-T", "none", "-n", "" + TempFiles.folder()));
    args.addAll(List.of("-a", "127.0.0.1:" + port, "-f", "" + vcl));
    args.addAll(List.of("-s", "malloc," + CACHE_MIB + "m"));
    for (String parameter :
        List.of(
            "thread_pools=1",
            "thread_pool_min=200",
            "feature=+http2",
            "http_gzip_support=off",
            NO_LOG)) {
      args.addAll(List.of("-p", parameter));
    }
    return RealServer.start(command, port);
  }
}
