package dev.ringway.system.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.history.Door;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A {@code ./ringway router} of one pool, with the ways that an operator talks to it. */
final class Router {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String name;
  private final Folder folder;
  private final List<Door> doors;
  private final int adminPort = Ports.free();
  private final RealServer process;

  Router(String name, Folder folder, ServerKind kind, List<String> settings, List<String> flags) {
    this.name = name;
    this.folder = folder;
    doors = kind.protocols().stream().map(each -> new Door(each, Ports.free())).toList();
    List<String> args = new ArrayList<>(List.of("router", "--threads", "1"));
    args.addAll(List.of("--config", writeConfig("", settings).toString()));
    args.addAll(List.of("--data-dir", folder.resolve(name).toString()));
    args.addAll(List.of("--admin-port", "" + adminPort));
    args.addAll(flags);
    process = RealServer.start(Jvms.ringway(args), adminPort);
  }

  /** Writes a file with this router's listeners and the given settings of the pool. */
  Path writeConfig(String suffix, List<String> settings) {
    List<String> lines = new ArrayList<>(List.of("pools:", "  main:"));
    for (Door door : doors) {
      String protocol = door.protocol() == Door.Protocol.RESP ? "resp" : "memcache";
      lines.add("    " + protocol + "_listen: " + door.port());
    }
    settings.forEach(setting -> lines.add("    " + setting));
    return folder.write(name + suffix + ".yaml", lines);
  }

  /** Returns the ways to the keys of a database: each version of RESP, and memcached for 0. */
  List<Door> doorsTo(int database) {
    List<Door> ways = new ArrayList<>();
    for (Door door : doors) {
      if (door.protocol() == Door.Protocol.RESP) {
        ways.add(new Door(Door.Protocol.RESP, door.port(), database));
        ways.add(new Door(Door.Protocol.RESP3, door.port(), database));
      } else if (database == 0) {
        ways.add(door);
      }
    }
    return ways;
  }

  boolean has(Door door) {
    return doors.stream().anyMatch(own -> own.port() == door.port());
  }

  RealServer process() {
    return process;
  }

  /** Waits for the line that follows the given length of earlier output. */
  void awaitReady(int earlierOutput) {
    Patience.await(name + " to be ready")
        .failFast(name + " ended", () -> !process.isAlive())
        .until(() -> process.output().indexOf("Ringway is ready", earlierOutput) >= 0);
  }

  /** Starts the same command again, and returns what it printed on the way to being ready. */
  String restart() {
    process.kill();
    int earlierOutput = process.output().length();
    process.restart();
    awaitReady(earlierOutput);
    return process.output().substring(earlierOutput);
  }

  RingStatus status() {
    HttpResponse<String> response = send(request("/ring"));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return RingStatus.parse(response.body());
  }

  RingStatus await(String what, Predicate<RingStatus> condition) {
    return Patience.await(name + " to report " + what).until(this::status, condition);
  }

  HttpResponse<String> post(String action, String json) {
    return send(
        request("/ring/" + action)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(json)));
  }

  /** Posts an order that must be accepted. */
  void order(String action, String json) {
    HttpResponse<String> response = post(action, json);
    assertThat(response.statusCode()).as("%s %s: %s", action, json, response.body()).isEqualTo(200);
  }

  /** Runs {@code ./ringway ring}, which must succeed. */
  void ring(String... words) {
    List<String> args = new ArrayList<>(List.of("ring"));
    args.addAll(List.of(words));
    args.addAll(List.of("--admin", "127.0.0.1:" + adminPort));
    Finished finished = Finished.run(Jvms.ringway(args));
    assertThat(finished.exitCode()).as("%s: %s", args, finished).isZero();
  }

  @Override
  public String toString() {
    return name;
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + adminPort + path))
        .timeout(Duration.ofSeconds(30));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString()).join();
  }
}
