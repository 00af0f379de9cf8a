package dev.ringway.benchmarks.clients;

import static java.lang.Integer.parseInt;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * A JVM with one client library in it, so that all of its CPU time is that library's. It writes its
 * items, and then answers each {@link Order} on a loopback port with the number of keys done and
 * the p99.9 in nanoseconds, or else with what went wrong.
 */
public final class ClientProcess {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Library library;
  private final Adapter client;
  private final Items items;

  private ClientProcess(Library library, Adapter client, Items items) {
    this.library = library;
    this.client = client;
    this.items = items;
  }

  public static RealServer start(Library library, RealServer server, int keys, int valueBytes) {
    int port = Ports.free();
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-Xms256m",
            "-Xmx1g",
            "-Dio.netty.leakDetection.level=disabled",
            "-cp",
            System.getProperty("java.class.path"),
            ClientProcess.class.getName());
    Stream.of(library, port, server.port(), keys, valueBytes)
        .map(Object::toString)
        .forEach(java.command()::add);
    return RealServer.start(java, port);
  }

  public static void main(String[] args) {
    try {
      Library library = Library.valueOf(args[0]);
      Items items = new Items(library.name().hashCode(), parseInt(args[3]), parseInt(args[4]));
      Adapter client = library.connect(parseInt(args[2]));
      for (int item = 0; item < items.keys().size(); item++) {
        client.put(items.keys().get(item), items.value(item));
      }
      new ClientProcess(library, client, items).serve(parseInt(args[1]));
    } catch (Exception e) {
      // A library's threads would keep the process alive.
      System.err.println(e);
      System.exit(1);
    }
  }

  private void serve(int port) throws IOException, InterruptedException {
    try (ServerSocket listener = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
      while (true) {
        try (Socket suite = listener.accept()) {
          String line =
              new BufferedReader(new InputStreamReader(suite.getInputStream(), UTF_8)).readLine();
          if (line != null) {
            suite.getOutputStream().write((run(Order.parse(line)) + "\r\n").getBytes(UTF_8));
          }
        }
      }
    }
  }

  private Callable<Workload.Done> share(Order order, long deadlineNanos) {
    return library.isLocal()
        ? new LocalHits(client, items, deadlineNanos)
        : new Workload(client, items, order, deadlineNanos);
  }

  private String run(Order order) throws InterruptedException {
    long deadline = System.nanoTime() + order.duration().toNanos();
    List<Callable<Workload.Done>> shares =
        Stream.generate(() -> share(order, deadline)).limit(order.shape().connections()).toList();
    Histogram latencyNanos = new Histogram(Workload.SIGNIFICANT_DIGITS);
    long keys = 0;
    try {
      for (Future<Workload.Done> share : threads.invokeAll(shares)) {
        keys += share.get().keys();
        latencyNanos.add(share.get().latencyNanos());
      }
    } catch (ExecutionException failed) {
      return String.valueOf(failed.getCause());
    }
    return keys + " " + latencyNanos.getValueAtPercentile(99.9);
  }
}
