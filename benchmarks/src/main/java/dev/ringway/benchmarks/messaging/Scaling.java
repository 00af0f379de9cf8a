package dev.ringway.benchmarks.messaging;

import static org.awaitility.Awaitility.await;

import dev.ringway.benchmarks.Options;
import dev.ringway.benchmarks.report.Figure;
import dev.ringway.benchmarks.report.Row;
import dev.ringway.benchmarks.report.Unit;
import dev.ringway.brokers.BrokerKind;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Adds consumers of a handler that waits, each on a connection of its own, to a long backlog. */
record Scaling(BrokerKind kind, Options options) implements MessagingSuite.Experiment {
  private static final List<Integer> CONSUMERS = List.of(2, 4, 8);
  private static final Duration HANDLER = Duration.ofMillis(10);
  private static final String QUEUE = "scaling";

  /** Enough that no partition runs dry, even if one consumer has it for the whole run. */
  private static final int BACKLOG_PER_SECOND_OF_SAMPLE = 12_000;

  @Override
  public List<String> rowNames() {
    return CONSUMERS.stream().map(this::rowName).toList();
  }

  private String rowName(int consumers) {
    return "consumers-" + consumers + "/" + kind.scheme();
  }

  @Override
  public List<Row> run(BrokerKind.Running broker) throws InterruptedException {
    Tally tally = new Tally();
    fill(broker.url(), tally);
    List<Messaging> connections = new ArrayList<>();
    try {
      double alone = measure(1, connections, broker.url(), tally);
      List<Row> rows = new ArrayList<>();
      for (int consumers : CONSUMERS) {
        Figure ours = new Figure("ringway", measure(consumers, connections, broker.url(), tally));
        Figure linear = new Figure("linear", consumers * alone);
        rows.add(new Row(rowName(consumers), Unit.MESSAGES_PER_SECOND, ours, List.of(linear), 0.9));
      }
      return rows;
    } finally {
      connections.parallelStream().forEach(Messaging::close);
    }
  }

  private void fill(String url, Tally tally) {
    int count = BACKLOG_PER_SECOND_OF_SAMPLE * (int) (options.sample().toSeconds() + 1);
    try (Messaging messaging = Messaging.connect(url)) {
      MessageQueue<byte[]> queue = messaging.queue(QUEUE, Codecs.bytes());
      queue.create();
      IntStream.range(0, count)
          .mapToObj(i -> queue.send(tally.next()))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }

  private double measure(int consumers, List<Messaging> connections, String url, Tally tally)
      throws InterruptedException {
    Set<Messaging> waiting = ConcurrentHashMap.newKeySet();
    while (connections.size() < consumers) {
      Messaging messaging = Messaging.connect(url);
      connections.add(messaging);
      waiting.add(messaging);
      messaging
          .queue(QUEUE, Codecs.bytes())
          .consume(
              message -> {
                Thread.sleep(HANDLER.toMillis());
                tally.handle(message.value());
                waiting.remove(messaging);
              });
    }
    await("work for every consumer").atMost(Duration.ofMinutes(1)).until(waiting::isEmpty);
    int before = tally.handled();
    long start = System.nanoTime();
    Thread.sleep(options.sample().toMillis());
    double perSecond = (tally.handled() - before) * 1e9 / (double) (System.nanoTime() - start);
    System.err.printf("%d consumers on %s: %.0f a second%n", consumers, kind.scheme(), perSecond);
    return perSecond;
  }
}
