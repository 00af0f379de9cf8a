package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import dev.ringway.app.admin.Recent.Reading;
import dev.ringway.app.input.Parse;
import dev.ringway.app.queue.Queues;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.QueueStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the admin API shows of a broker, and does to its dead letters. */
public final class QueuesApi {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final Duration PROBE_PATIENCE = Duration.ofMillis(500);
  private static final int MAX_LETTERS = 100;
  private static final int MAX_LETTER_BYTES = 4 << 20;

  /** The last part of the path. */
  enum Action {
    REPLAY,
    DISCARD
  }

  /** The body of a POST. */
  static final class Repair {
    public @Nullable String queue;
    public @Nullable List<String> ids;
    public boolean all;
  }

  record Report(List<Queues.Row> queues) {}

  record Letters(List<Queues.Letter> letters) {}

  private final Supplier<Queues> broker;
  private final Recent<List<Queues.Row>> depths;
  private final Turns turns = new Turns();

  /** The broker is first asked for when someone looks. */
  public QueuesApi(Supplier<MessagingAdmin> admin) {
    broker = () -> new Queues(admin.get());
    depths = new Recent<>(this::askForDepths, Askers.THREADS, PATIENCE);
  }

  public void addTo(Routes routes) {
    routes.get("/queues", Access.FIGURES, request -> report());
    routes.get("/queues/dead", Access.PRIVATE, request -> atBroker(() -> letters(request)));
    routes.postUnder("/queues/", Action.class, this::repair);
  }

  /** Returns a test of whether the broker answers, which waits less long than a probe does. */
  public BooleanSupplier ping() {
    Supplier<Boolean> question =
        () -> {
          broker.get().admin().ping();
          return true;
        };
    Recent<Boolean> answer = new Recent<>(question, Askers.THREADS, PROBE_PATIENCE);
    return () -> answer.get().value() != null;
  }

  /** Empty if the broker does not answer. */
  public Optional<List<Queues.Row>> depths() {
    return Optional.ofNullable(depths.get().value());
  }

  private List<Queues.Row> askForDepths() {
    return broker.get().status(List.of()).stream().map(Queues.Row::of).toList();
  }

  private Report report() {
    Reading<List<Queues.Row>> reading = depths.get();
    List<Queues.Row> rows = reading.value();
    if (rows == null) {
      throw unavailable(reading.problem());
    }
    return new Report(rows);
  }

  private Letters letters(Request request) {
    String asked = request.parameter("limit");
    int limit = asked == null ? Queues.USUAL_LETTERS : Parse.number(asked, 1, MAX_LETTERS);
    Queues queues = broker.get();
    List<Queues.Letter> letters = new ArrayList<>();
    AtomicLong room = new AtomicLong(MAX_LETTER_BYTES);
    for (QueueStatus queue : queues.withDeadLetters(request.parameter("queue"))) {
      int most = letters.size() + limit;
      Predicate<DeadLetter> take =
          letter -> {
            letters.add(Queues.Letter.of(queue.name(), letter));
            int bytes = letter.body().length + letter.stackTrace().length();
            return room.addAndGet(-bytes) >= 0 && letters.size() < most;
          };
      if (room.get() >= 0) {
        queues.admin().browseDeadLetters(queue.name(), take);
      }
    }
    return new Letters(letters);
  }

  private Object repair(Action action, Request request) throws IOException {
    Repair order = request.json(Repair.class);
    String queue = Order.required(order.queue, "queue");
    List<String> ids = Objects.requireNonNullElse(order.ids, List.of());
    if (order.all != ids.isEmpty()) {
      throw new IllegalArgumentException("give either some \"ids\" or \"all\": true");
    }
    try {
      return atBroker(
          () ->
              action == Action.REPLAY
                  ? broker.get().replay(queue, ids)
                  : broker.get().discard(queue, ids));
    } finally {
      depths.outdate();
    }
  }

  private Object atBroker(Supplier<Object> work) {
    try {
      return turns.take(work);
    } catch (MessagingException | IllegalStateException failure) {
      throw unavailable(failure.getMessage());
    }
  }

  private static Rejection unavailable(@Nullable String cause) {
    return new Rejection(HTTP_UNAVAILABLE, "the broker cannot be asked: " + cause);
  }
}
