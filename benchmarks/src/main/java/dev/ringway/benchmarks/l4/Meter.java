package dev.ringway.benchmarks.l4;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.benchmarks.load.BadReplyException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Runs the {@link Fetcher}, and measures what its pages cost. */
final class Meter {
  private static final double TICKS_PER_SECOND = 100;

  /**
   * @param cpuSeconds of the whole machine, since the kernel forwards a packet on its sender's time
   * @param balancerBytes received and sent by the balancer's interface
   */
  record Sample(long pages, double seconds, double cpuSeconds, long balancerBytes) {}

  private final Topology topology;
  private final PrintStream orders;
  private final BufferedReader results;

  /** The fetcher ends with the topology's network. */
  Meter(Topology topology) throws IOException {
    this.topology = topology;
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Fetcher.class.getName());
    Process fetcher = topology.client.inside(command).redirectError(Redirect.INHERIT).start();
    orders = new PrintStream(fetcher.getOutputStream(), true, US_ASCII);
    results = fetcher.inputReader(US_ASCII);
  }

  Sample measure(List<String> entrances, int pageBytes, Duration length) throws IOException {
    long bytes = topology.balancer.bytesCarried();
    double cpu = busySeconds();
    long start = System.nanoTime();
    orders.println(length.toMillis() + " " + pageBytes + " " + String.join(" ", entrances));
    String pages = String.valueOf(results.readLine());
    if (!pages.matches("\\d+")) {
      throw new BadReplyException("the client of " + entrances + " failed: " + pages);
    }
    return new Sample(
        Long.parseLong(pages),
        (System.nanoTime() - start) / 1e9,
        busySeconds() - cpu,
        topology.balancer.bytesCarried() - bytes);
  }

  /** Adds up user, nice, system, irq and softirq. */
  private static double busySeconds() throws IOException {
    String[] ticks = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +", -1);
    return IntStream.of(1, 2, 3, 6, 7).mapToLong(field -> Long.parseLong(ticks[field])).sum()
        / TICKS_PER_SECOND;
  }
}
