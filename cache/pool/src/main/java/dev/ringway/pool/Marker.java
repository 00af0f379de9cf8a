package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.MarkerKey;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.ring.change.View;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a server holds under the reserved key: a line with an id of this very write and of the
 * server's run, and then the ring state.
 *
 * @param text all of it, as stored
 * @param run the {@code run_id} of the server when this was written; empty on memcached
 * @param state null in a placeholder
 */
public record Marker(String text, String run, @Nullable RingState state) {
  public static final String KEY = MarkerKey.NAME;

  private static final byte[] KEY_BYTES = KEY.getBytes(US_ASCII);

  /** Each server's marker has the same rings, and a large one is slow to build. */
  private static volatile List<Members> lastUsable = List.of();

  public static boolean isKey(byte[] bytes, int offset, int length) {
    return length == KEY.length()
        && Arrays.equals(bytes, offset, offset + length, KEY_BYTES, 0, length);
  }

  /** Makes a marker that differs from every other. */
  public static Marker of(String run, @Nullable RingState state) {
    String head = UUID.randomUUID() + " " + run + "\n";
    return new Marker(state == null ? head : head + StateFormat.write(state), run, state);
  }

  /** Whether it vouches for the data of this run of its server. */
  boolean isOfRun(String serversRun) {
    return run.equals(serversRun) || run.isEmpty() || serversRun.isEmpty();
  }

  /** Reads a marker's text, or throws {@link StateFormat.Unreadable}. */
  public static Marker parse(String text) {
    String head = text.lines().findFirst().orElse("");
    String rest = text.substring(Math.min(head.length() + 1, text.length()));
    String run = head.substring(head.indexOf(' ') + 1);
    return new Marker(text, run, rest.isEmpty() ? null : usable(StateFormat.read(rest)));
  }

  /** Whoever can write to a server can write a marker, and a party must survive adopting it. */
  private static RingState usable(RingState state) {
    List<Members> rings = List.of(state.source(), state.destination());
    try {
      if (state.leader() != null) {
        LeaderName.handoverOf(state.leader());
      }
      if (!lastUsable.containsAll(rings)) {
        View.of(state);
        lastUsable = rings;
      }
      return state;
    } catch (IllegalArgumentException | IndexOutOfBoundsException damage) {
      throw StateFormat.Unreadable.damaged();
    }
  }
}
