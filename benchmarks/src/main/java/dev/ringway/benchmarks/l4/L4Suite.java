package dev.ringway.benchmarks.l4;

import static java.util.Objects.requireNonNull;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.l4.Meter.Sample;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.web.Nginx;
import dev.ringway.testkit.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Fetches the same pages through each kind of balancer, in alternating rounds. They are for
 * different jobs, so no row has a target.
 */
public final class L4Suite {
  private static final List<Integer> SIZES = List.of(1 << 10, 1 << 20);

  private final Options options;
  private final Map<Way, List<String>> entrances = new EnumMap<>(Way.class);

  public L4Suite(Options options) {
    this.options = options;
  }

  public List<Row> run() throws IOException {
    if (SIZES.stream().allMatch(size -> waysFor(size).isEmpty())
        || !Stream.of(Nginx.PROGRAM, "nft", "ip").allMatch(options::has)) {
      return List.of();
    } else if (!System.getProperty("user.name").equals("root")) {
      System.out.println("Left out: l4 makes network namespaces, which needs root.");
      return List.of();
    }
    try (Network network = new Network()) {
      Topology topology = new Topology(network, SIZES);
      SIZES.forEach(
          size -> waysFor(size).forEach(way -> entrances.computeIfAbsent(way, topology::start)));
      Meter meter = new Meter(topology);
      List<Row> rows = new ArrayList<>();
      for (int size : SIZES) {
        rows.addAll(rows(size, race(size, meter)));
      }
      return rows;
    }
  }

  private List<Way> waysFor(int size) {
    List<Way> ours =
        Stream.of(Way.values())
            .filter(way -> way != Way.NGINX && options.wantsRow(nameOf(size, way)))
            .toList();
    return ours.isEmpty() || !options.wantsPeer(Way.NGINX.label())
        ? ours
        : Stream.concat(ours.stream(), Stream.of(Way.NGINX)).toList();
  }

  private static String nameOf(int size, Way way) {
    return (size < 1 << 20 ? (size >> 10) + "kib/" : (size >> 20) + "mib/") + way.label();
  }

  private Map<Way, List<Sample>> race(int size, Meter meter) throws IOException {
    Map<Way, List<Sample>> samples = new EnumMap<>(Way.class);
    for (Way way : waysFor(size)) {
      Duration warmup = options.warmup().dividedBy(way.needsWarmup() ? 2 : 15);
      meter.measure(requireNonNull(entrances.get(way)), size, warmup);
    }
    for (int round = 0; round < options.rounds(); round++) {
      for (Way way : waysFor(size)) {
        Sample sample = meter.measure(requireNonNull(entrances.get(way)), size, options.sample());
        System.err.println(nameOf(size, way) + ": " + sample);
        samples.computeIfAbsent(way, first -> new ArrayList<>()).add(sample);
      }
    }
    return samples;
  }

  private static List<Row> rows(int size, Map<Way, List<Sample>> samples) {
    List<Row> rows = new ArrayList<>();
    for (Way way : samples.keySet()) {
      if (way != Way.NGINX) {
        rows.add(row(nameOf(size, way), Unit.REQUESTS_PER_CPU_SECOND, way, samples));
      }
      if (way != Way.NGINX && way != Way.NO_BALANCER) {
        rows.add(row(nameOf(size, way) + "/bytes", Unit.BALANCER_BYTES_PER_PAGE, way, samples));
      }
    }
    return rows;
  }

  private static Row row(String name, Unit unit, Way way, Map<Way, List<Sample>> samples) {
    List<Figure> peers =
        Stream.ofNullable(samples.get(Way.NGINX)).map(own -> figure(Way.NGINX, unit, own)).toList();
    return new Row(
        name, unit, figure(way, unit, requireNonNull(samples.get(way))), peers, Row.NO_TARGET);
  }

  private static Figure figure(Way way, Unit unit, List<Sample> samples) {
    ToDoubleFunction<Sample> measure =
        unit == Unit.REQUESTS_PER_CPU_SECOND
            ? sample -> sample.pages() / sample.cpuSeconds()
            : sample -> (double) sample.balancerBytes() / sample.pages();
    return new Figure(
        way.label(),
        Median.of(samples, measure),
        Map.of(
            "samples",
            samples.stream().mapToDouble(measure).mapToObj(Math::round).toList(),
            "requests_per_second",
            Math.round(Median.of(samples, sample -> sample.pages() / sample.seconds()))));
  }
}
