package dev.ringway.ring.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A ring state as the coordinator and the markers store it: ASCII lines of a name and URL-encoded
 * words, in a fixed order. The first line has the format's version, and the last shows that nothing
 * is missing. Recorded runs follow it, where a release that knows none does not look; to lose one
 * costs only a snapshot.
 */
public final class StateFormat {
  public static final int VERSION = 1;

  private static final String HEAD = "ringway-ring";

  /** Text that is no ring state, or one that a later release wrote. */
  public static final class Unreadable extends RuntimeException {
    Unreadable(String message) {
      super(message);
    }

    public static Unreadable damaged() {
      return new Unreadable("the ring state is damaged; restore it from a backup, or start anew");
    }
  }

  private final Queue<String> lines;

  private StateFormat(String text) {
    lines = new ArrayDeque<>(text.lines().toList());
  }

  public static String write(RingState state) {
    StringBuilder text = new StringBuilder();
    Cluster cluster = state.cluster();
    line(text, HEAD, VERSION);
    line(
        text,
        "cluster",
        cluster.id(),
        cluster.isStore() ? "store" : "cache",
        cluster.lease().toMillis());
    line(text, "epoch", state.epoch());
    line(text, "leader", state.leader());
    line(text, "fenced", state.fenced().toArray());
    write(text, state.members());
    Change change = state.change();
    if (change != null) {
      line(text, "change", change.step().name(), change.aborted() ? "back" : "forward");
      write(text, change.target());
    }
    line(text, "end");
    state
        .runs()
        .forEach((address, run) -> line(text, "run", address, run.id(), run.grace().toMillis()));
    return text.toString();
  }

  private static void write(StringBuilder text, Members members) {
    Placement placement = members.placement();
    line(
        text,
        "placement",
        placement.distribution().name(),
        placement.hash().name(),
        placement.pointsPerServer(),
        placement.hashTag());
    for (Server server : members.servers()) {
      line(text, "server", server.host(), server.port(), server.weight(), server.name());
    }
    line(text, "out", members.out().toArray());
  }

  /** Only the last word of a line may be absent. */
  private static void line(StringBuilder text, String name, @Nullable Object... words) {
    text.append(name)
        .append(
            Arrays.stream(words)
                .filter(Objects::nonNull)
                .map(word -> " " + URLEncoder.encode(String.valueOf(word), UTF_8))
                .collect(Collectors.joining()))
        .append('\n');
  }

  /** Reads what {@link #write} wrote, or throws {@link Unreadable}. */
  public static RingState read(String text) {
    try {
      return new StateFormat(text).state();
    } catch (IllegalArgumentException | NoSuchElementException damage) {
      throw Unreadable.damaged();
    }
  }

  private RingState state() {
    int version = Integer.parseInt(take(HEAD).remove());
    if (version != VERSION) {
      throw new Unreadable(
          "the ring state has format %d and this release reads %d; use the release that wrote it"
              .formatted(version, VERSION));
    }
    Queue<String> words = take("cluster");
    Cluster cluster =
        new Cluster(
            words.remove(),
            isFirst(words.remove(), "store", "cache"),
            Duration.ofMillis(Long.parseLong(words.remove())));
    long epoch = Long.parseLong(take("epoch").remove());
    String leader = take("leader").poll();
    Collection<String> fenced = take("fenced");
    Members members = members();
    Change change = isNext("change") ? change() : null;
    take("end");
    return new RingState(cluster, epoch, members, leader, change, Set.copyOf(fenced), runs());
  }

  private Map<String, RecordedRun> runs() {
    Map<String, RecordedRun> runs = new HashMap<>();
    while (!lines.isEmpty() && isNext("run")) {
      Queue<String> words = take("run");
      runs.put(
          words.remove(),
          new RecordedRun(words.remove(), Duration.ofMillis(Long.parseLong(words.remove()))));
    }
    return runs;
  }

  private Change change() {
    Queue<String> words = take("change");
    return new Change(
        members(), Step.valueOf(words.remove()), isFirst(words.remove(), "back", "forward"));
  }

  private Members members() {
    Queue<String> words = take("placement");
    Distribution distribution = Distribution.valueOf(words.remove());
    KeyHash hash = KeyHash.valueOf(words.remove());
    int points = Integer.parseInt(words.remove());
    Placement placement = new Placement(distribution, hash, words.poll(), points);
    List<Server> servers = new ArrayList<>();
    do {
      words = take("server");
      servers.add(
          new Server(
              words.remove(),
              Integer.parseInt(words.remove()),
              Integer.parseInt(words.remove()),
              words.poll()));
    } while (isNext("server"));
    return new Members(placement, servers, Set.copyOf(take("out")));
  }

  private static boolean isFirst(String word, String first, String second) {
    if (!word.equals(first) && !word.equals(second)) {
      throw new IllegalArgumentException(word);
    }
    return word.equals(first);
  }

  private boolean isNext(String name) {
    return (lines.element() + " ").startsWith(name + " ");
  }

  private Queue<String> take(String name) {
    if (!isNext(name)) {
      throw new NoSuchElementException(name);
    }
    return Arrays.stream(lines.remove().split(" ", -1))
        .skip(1)
        .map(word -> URLDecoder.decode(word, UTF_8))
        .collect(Collectors.toCollection(ArrayDeque::new));
  }
}
