package dev.ringway.benchmarks.l4;

import static java.util.stream.Collectors.joining;

import dev.ringway.benchmarks.servers.TempFiles;
import dev.ringway.benchmarks.web.Nginx;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Host;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.Network;
import java.util.List;

/** A client, a balancer and two nginx backends on one switch. */
final class Topology {
  static final int BACKEND_PORT = 80;

  private static final String VIP = "192.0.2.100";
  private static final List<String> BACKENDS = List.of("192.0.2.31", "192.0.2.32");

  final Host client;
  final Host balancer;

  /** The backends serve {@code /SIZE} for each of the sizes. */
  Topology(Network network, List<Integer> sizes) {
    // This also builds Ringway if it must, which cannot be done inside a namespace.
    Finished setup = Launcher.run("l4", "setup", "--vip", VIP, "--print");
    if (setup.exitCode() != 0) {
      throw new IllegalStateException(setup.err());
    }
    client = network.host("client", "192.0.2.10/24");
    balancer = network.host("balancer", "192.0.2.20/24", VIP + "/32");
    balancer.shell("sysctl -w net.ipv4.ip_forward=1");
    String pages = sizes.stream().map(Topology::page).collect(joining());
    for (String address : BACKENDS) {
      Host backend = network.host(address, address + "/24");
      backend.shell(setup.out());
      nginx(
          backend, "server { listen %d; root /; sendfile on; %s }".formatted(BACKEND_PORT, pages));
    }
  }

  private static String page(int bytes) {
    return "location = /%d { try_files '%s' =404; }"
        .formatted(bytes, TempFiles.write("x".repeat(bytes)));
  }

  /** Starts its balancer, and returns the addresses that clients connect to. */
  List<String> start(Way way) {
    String vip = VIP + ":" + way.port;
    String edge = "edge --threads 1 --bind %s --port %d".formatted(VIP, way.port);
    switch (way) {
      case NO_BALANCER -> {
        return BACKENDS.stream().map(address -> address + ":" + BACKEND_PORT).toList();
      }
      case REDIRECT -> ringway(edge + " --redirect" + backends(" --upstream http://%s:%d"));
      case REVERSE_PROXY -> ringway(edge + " --no-cache" + backends(" --upstream http://%s:%d"));
      case NAT, DIRECT ->
          ringway("l4 --mode " + way.label() + " --vip " + vip + backends(" --backend %s:%d"));
      case NGINX ->
          nginx(
              balancer,
              """
              upstream app { %s keepalive 128; keepalive_requests 1000000000; }
              server {
                listen %s;
                location / {
                  proxy_http_version 1.1;
                  proxy_set_header Connection "";
                  proxy_buffering off;
                  proxy_buffer_size 128k;
                  proxy_buffers 4 128k;
                  proxy_pass http://app;
                }
              }
              """
                  .formatted(backends("server %s:%d; "), vip));
    }
    return List.of(vip);
  }

  private static String backends(String form) {
    return BACKENDS.stream().map(one -> form.formatted(one, BACKEND_PORT)).collect(joining());
  }

  private void ringway(String arguments) {
    balancer.start(Launcher.command(arguments.split(" ", -1)), "Ringway is ready");
  }

  private static void nginx(Host host, String http) {
    host.start(
        Nginx.command("worker_processes 1; error_log stderr notice;", http),
        "start worker process");
  }
}
