package dev.ringway.benchmarks.messaging;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Median;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.benchmarks.servers.Usage;
import dev.ringway.brokers.BrokerKind;
import dev.ringway.testkit.RealServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Messages per second from the first send until the last is handled. */
record Throughput(BrokerKind kind, Options options) implements MessagingSuite.Experiment {
  private static final String OWN_CLIENT = "own-client";
  private static final String SPRING = "jms-template";
  private static final Map<String, Double> TARGETS = Map.of(OWN_CLIENT, 0.9, SPRING, 2.0);

  /** The warm-up is shared among the sides, in steps that keep the backlog small. */
  private static final int WARMUP_STEPS = 3;

  private static final int WARMUP_SHARE = 5;

  private interface Opener {
    Pipeline open(Tally tally) throws Exception;
  }

  private record Sample(double perSecond, double clientMicros, double brokerMicros) {}

  private record Side(String name, Pipeline pipeline, Tally tally, List<Sample> samples) {
    static Side open(String name, Opener opener) throws Exception {
      Tally tally = new Tally();
      return new Side(name, opener.open(tally), tally, new ArrayList<>());
    }

    Figure figure() {
      return new Figure(
          name,
          Median.of(samples, Sample::perSecond),
          Map.of(
              "samples", samples.stream().map(each -> Math.round(each.perSecond())).toList(),
              "client_cpu_us", Median.of(samples, Sample::clientMicros),
              "broker_cpu_us", Median.of(samples, Sample::brokerMicros)));
    }
  }

  @Override
  public List<String> rowNames() {
    return peerNames().stream().map(this::rowName).toList();
  }

  private List<String> peerNames() {
    return kind == BrokerKind.KAFKA ? List.of(OWN_CLIENT) : List.of(OWN_CLIENT, SPRING);
  }

  private String rowName(String peer) {
    return "vs-" + peer + "/" + kind.scheme();
  }

  private boolean wants(String peer) {
    return peerNames().contains(peer) && options.wantsPeer(peer) && options.wantsRow(rowName(peer));
  }

  @Override
  public List<Row> run(BrokerKind.Running broker) throws Exception {
    List<Side> sides = new ArrayList<>();
    try {
      sides.add(Side.open("ringway", tally -> new RingwayPipeline(broker.url(), tally)));
      if (wants(OWN_CLIENT)) {
        sides.add(Side.open(OWN_CLIENT, tally -> Peers.ownClient(kind, broker, tally)));
      }
      if (wants(SPRING)) {
        sides.add(Side.open(SPRING, tally -> Peers.spring(kind, broker, tally)));
      }
      race(new ArrayList<>(sides), broker.server());
    } finally {
      for (Side side : sides) {
        side.pipeline().close();
      }
    }
    return peerNames().stream().map(peer -> row(peer, sides)).toList();
  }

  private Row row(String peer, List<Side> sides) {
    List<Figure> peers =
        sides.stream().filter(side -> side.name().equals(peer)).map(Side::figure).toList();
    double target = TARGETS.getOrDefault(peer, 1.0);
    return new Row(rowName(peer), Unit.MESSAGES_PER_SECOND, sides.get(0).figure(), peers, target);
  }

  private void race(List<Side> sides, RealServer broker) throws Exception {
    for (int step = 0; step < WARMUP_STEPS; step++) {
      for (Side side : sides) {
        sample(side, broker, options.warmup().dividedBy(WARMUP_SHARE * WARMUP_STEPS));
      }
    }
    for (int round = 0; round < options.rounds(); round++) {
      for (Side side : sides) {
        Sample sample = sample(side, broker, options.sample());
        side.samples().add(sample);
        System.err.printf(
            "%s on %s (pid %d): %,.0f a second; CPU for each, %.1f us here and %.1f us there%n",
            side.name(),
            kind.scheme(),
            broker.pid(),
            sample.perSecond(),
            sample.clientMicros(),
            sample.brokerMicros());
      }
      Collections.reverse(sides);
    }
  }

  private static Sample sample(Side side, RealServer broker, Duration length) throws Exception {
    int before = side.tally().handled();
    Duration clientBefore = ownCpu();
    Duration brokerBefore = Usage.cpu(broker);
    long start = System.nanoTime();
    long end = start + length.toNanos();
    side.pipeline().sendWhile(() -> System.nanoTime() - end < 0);
    double messages = side.tally().awaitHandled() - before;
    return new Sample(
        messages * 1e9 / (double) (System.nanoTime() - start),
        (double) ownCpu().minus(clientBefore).toNanos() / 1e3 / messages,
        (double) Usage.cpu(broker).minus(brokerBefore).toNanos() / 1e3 / messages);
  }

  private static Duration ownCpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
