package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.load.Dataset;
import dev.ringway.benchmarks.load.LoadGenerator;
import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.benchmarks.load.Shape;
import dev.ringway.benchmarks.load.Tally;
import dev.ringway.benchmarks.load.Traffic;
import dev.ringway.benchmarks.servers.Cache;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three servers for the keys, and an empty one that is to join them. */
record Fleet(Protocol protocol, List<RealServer> servers) implements AutoCloseable {
  static final Dataset DATA = new Dataset(100);

  private static final int FOUNDERS = 3;

  /** Gives each server about twice the memory that its keys need, so that none is evicted. */
  static Fleet start(Cache cache, int keys) {
    int memoryMib = 128 + keys / 8000;
    return start(cache.protocol(), () -> cache.startLimitedTo(memoryMib));
  }

  static Fleet start(Protocol protocol, Supplier<RealServer> server) {
    return new Fleet(protocol, Stream.generate(server).limit(FOUNDERS + 1).toList());
  }

  List<RealServer> founders() {
    return servers.subList(0, FOUNDERS);
  }

  RealServer newcomer() {
    return servers.get(FOUNDERS);
  }

  /** Writes the items to one of the servers, or to a proxy in front of them. */
  void fill(RealServer through, IntStream items) throws IOException {
    run(through, Traffic.writes(items));
  }

  /** Reads every item, and throws unless each is there with its value. */
  void verify(RealServer through, IntStream items) throws IOException {
    Tally reads = run(through, Traffic.reads(items));
    if (reads.hitRatio() < 1) {
      long lost = Math.round(reads.keys() * (1 - reads.hitRatio()));
      throw new IllegalStateException(
          "the resize lost %d of %d keys".formatted(lost, reads.keys()));
    }
  }

  /** Asks the server itself, so that neither side counts its own work. */
  long keysOnNewcomer() {
    try (Wire wire = Wire.to(newcomer().port())) {
      String count =
          protocol == Protocol.RESP
              ? wire.call("DBSIZE").substring(1)
              : wire.ask("stats\r\n").replaceFirst("(?s).*STAT curr_items (\\d+).*", "$1");
      return Long.parseLong(count.strip());
    }
  }

  @Override
  public void close() {
    servers.forEach(RealServer::close);
  }

  private Tally run(RealServer through, Traffic traffic) throws IOException {
    try (LoadGenerator generator = new LoadGenerator(through.port(), protocol, DATA, Shape.BULK)) {
      return generator.run(traffic);
    }
  }
}
