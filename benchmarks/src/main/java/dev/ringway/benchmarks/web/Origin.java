package dev.ringway.benchmarks.web;

import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;

/** The server behind every proxy: an nginx in one process, which counts its requests. */
public final class Origin {
  private Origin() {}

  public static RealServer start() {
    int port = Ports.free();
    return Nginx.start(
        port,
        "master_process off;",
        """
        output_buffers 1 128k;
        server {
          listen 127.0.0.1:%d backlog=4096;
          root /;
          add_header Cache-Control "public, max-age=86400";
          location = /count { stub_status; }
          %s
          %s
        }
        """
            .formatted(port, location(Pages.SMALL), location(Pages.LARGE)));
  }

  /** Returns how many requests the origin has had, with this one. */
  public static long requests(RealServer origin) {
    try (Wire wire = Wire.to(origin.port())) {
      Reply.ask(wire, origin.port(), "/count");
      // The third line has the connections accepted, those handled, and the requests.
      String counts = Reply.read(wire).body().lines().toList().get(2).strip();
      return Long.parseLong(counts.substring(counts.lastIndexOf(' ') + 1));
    }
  }

  private static String location(int bytes) {
    return "location ~ ^/(hit|pass)/%d/ { try_files '%s' =404; }"
        .formatted(bytes, TempFiles.write(Pages.body(bytes)));
  }
}
