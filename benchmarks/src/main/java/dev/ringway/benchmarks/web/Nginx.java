package dev.ringway.benchmarks.web;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.benchmarks.servers.Tls;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;

/** Starts nginx with one worker, no access log, and all its files in memory. */
public final class Nginx {
  public static final String PROGRAM = "nginx";

  private static final int CONNECTIONS = 512;

  /** How it reads its cache's files. */
  public enum Tuning {
    COPY(""),
    // With tcp_nopush, the end of a large reply waits for a delayed ACK.
    SENDFILE("sendfile on;"),
    REOPEN("open_file_cache off;");

    private final String directive;

    Tuning(String directive) {
      this.directive = directive;
    }

    /** Returns those that can be the fastest for the pages. */
    public static List<Tuning> candidatesFor(Pages pages) {
      if (pages.count() > spareFiles()) {
        return List.of(REOPEN, COPY);
      }
      return pages.cached() && pages.bytes() == Pages.LARGE
          ? List.of(COPY, SENDFILE)
          : List.of(COPY);
    }
  }

  private Nginx() {}

  public static RealServer proxy(RealServer origin, boolean tls, Tuning tuning) {
    int port = Ports.free();
    String listener =
        tls
            ? " ssl http2; ssl_protocols TLSv1.3; ssl_certificate '%s'; ssl_certificate_key '%s'"
                .formatted(Tls.SERVER.certificate(), Tls.SERVER.key())
            : "";
    return start(
        port,
        "worker_processes 1;",
        """
        output_buffers 1 128k;
        proxy_cache_path cache keys_zone=pages:64m use_temp_path=off inactive=1d;
        proxy_http_version 1.1;
        proxy_set_header Connection "";
        upstream origin {
          server %s;
          keepalive 128;
          keepalive_requests 1000000000;
        }
        server {
          listen 127.0.0.1:%d%s;
          %s
          location /hit/ { proxy_cache pages; proxy_pass http://origin; }
          location /pass/ {
            proxy_buffering off;
            proxy_buffer_size 128k;
            proxy_buffers 4 128k;
            proxy_pass http://origin;
          }
        }
        """
            .formatted(origin.address(), port, listener, tuning.directive));
  }

  /** Starts it with more directives for its main and its http context. */
  static RealServer start(int port, String main, String http) {
    return RealServer.start(command(main, http), port);
  }

  public static ProcessBuilder command(String main, String http) {
    Path config =
        TempFiles.write(
            """
            daemon off;
            user %s;
            pid nginx.pid;
            error_log stderr;
            %s
            events { worker_connections %d; }
            http {
              access_log off;
              keepalive_requests 1000000000;
              keepalive_timeout 1h;
              open_file_cache max=%d inactive=1h;
              open_file_cache_valid 1h;
              client_body_temp_path body;
              proxy_temp_path proxy;
              fastcgi_temp_path fastcgi;
              scgi_temp_path scgi;
              uwsgi_temp_path uwsgi;
              %s
            }
            """
                .formatted(System.getProperty("user.name"), main, CONNECTIONS, spareFiles(), http));
    String program = Programs.require(PROGRAM).toString();
    String folder = TempFiles.folderInMemory().toString();
    return new ProcessBuilder(program, "-e", "stderr", "-p", folder, "-c", "" + config);
  }

  /** Returns how many cached files it can hold open, under the limit that it inherits. */
  private static long spareFiles() {
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return Math.max(1, system.getMaxFileDescriptorCount() - 2 * CONNECTIONS);
  }
}
