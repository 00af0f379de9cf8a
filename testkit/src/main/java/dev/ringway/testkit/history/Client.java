package dev.ringway.testkit.history;

import dev.ringway.testkit.Wire;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One connection, which records what it asks. It redials if broken, and never asks twice. */
final class Client implements AutoCloseable {
  /** Outlasts a paused proxy, whose late replies are the ones most worth judging. */
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private final Door door;
  private final Dialect dialect;
  private final LongSupplier clock;
  private final Consumer<Operation> recorder;
  private @Nullable Wire wire;

  Client(Door door, LongSupplier clock, Consumer<Operation> recorder) {
    this.door = door;
    this.dialect = Dialect.of(door);
    this.clock = clock;
    this.recorder = recorder;
  }

  boolean hasFlagsAndCas() {
    return dialect.hasFlagsAndCas();
  }

  Outcome ask(String key, Request request) {
    return record(List.of(key), request, open -> List.of(dialect.ask(open, key, request))).get(0);
  }

  /** Reads distinct keys in one request. */
  List<Outcome> getAll(List<String> keys) {
    return record(keys, new Request.Get(), open -> dialect.getAll(open, keys));
  }

  @Override
  public void close() {
    if (wire != null) {
      wire.close();
      wire = null;
    }
  }

  private List<Outcome> record(
      List<String> keys, Request request, Function<Wire, List<Outcome>> exchange) {
    long start = clock.getAsLong();
    List<Outcome> outcomes;
    try {
      if (wire == null) {
        wire = door.open().withTimeout(PATIENCE);
        dialect.greet(wire);
      }
      outcomes = exchange.apply(wire);
    } catch (UncheckedIOException broken) {
      close();
      outcomes = Collections.nCopies(keys.size(), new Outcome.Failed("" + broken.getCause()));
    }
    long end = clock.getAsLong();
    for (int i = 0; i < keys.size(); i++) {
      recorder.accept(new Operation(door, keys.get(i), request, outcomes.get(i), start, end));
    }
    if (outcomes.stream().anyMatch(Outcome.Unfitting.class::isInstance)) {
      close();
    }
    return outcomes;
  }
}
