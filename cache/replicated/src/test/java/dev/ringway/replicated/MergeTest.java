package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.replicated.Message.Write;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tables that merge in any order agree with a model that keeps every tombstone for ever. */
class MergeTest {
  private static final int SEEDS = Boolean.getBoolean("ringway.fullMatrix") ? 20_000 : 100;
  private static final List<String> KEYS = List.of("a", "b", "c", "d");

  /** Both are the steps at which it happened. */
  private record Version(int created, int updated) {}

  private static final class Side {
    final Table table = new Table();
    final Map<String, Version> model = new HashMap<>();
    final Set<Integer> tombstones = new HashSet<>();
    final long writer;

    Side(long writer) {
      this.writer = writer;
    }

    void put(String key, int step) {
      write(Change.put(key, Integer.toString(step).getBytes(UTF_8), 1 << 20), step);
      model.merge(key, new Version(step, step), (held, next) -> new Version(held.created(), step));
    }

    void remove(String key, int step) {
      write(Change.remove(key), step);
      Version removed = model.remove(key);
      if (removed != null) {
        tombstones.add(removed.created());
      }
    }

    void write(Change change, int step) {
      new Sequencer(table, List.of(), Long.MAX_VALUE, (to, message) -> {}, (to, answer) -> {})
          .write(null, new Write(new WriteId(writer, step), change), step);
    }

    void mergeFrom(Side other) {
      BitSet differing = table.bucketsThatDiffer(other.table.fingerprints());
      table.merge(differing, other.table.entriesIn(differing), other.table.history().snapshot());

      tombstones.addAll(other.tombstones);
      for (String key : KEYS) {
        List<Version> rivals =
            Stream.of(other.model.get(key), model.remove(key))
                .filter(Objects::nonNull)
                .filter(version -> !tombstones.contains(version.created()))
                .sorted(Comparator.comparing(Version::updated).reversed())
                .toList();
        if (!rivals.isEmpty()) {
          model.put(key, rivals.get(0));
          rivals.forEach(rival -> tombstones.add(rival.created()));
          tombstones.remove(rivals.get(0).created());
        }
      }
    }

    String read(String key) {
      Entry entry = table.get(key);
      return entry == null ? null : new String(entry.value(), UTF_8);
    }

    boolean agreesOn(String key) {
      Version version = model.get(key);
      return Objects.equals(read(key), version == null ? null : "" + version.updated());
    }
  }

  @Test
  void randomWritesAndMergesAgreeWithTheModelAndConverge() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      List<Side> sides = Stream.generate(() -> new Side(random.nextLong())).limit(4).toList();
      for (int step = 1; step <= 80; step++) {
        Side side = sides.get(random.nextInt(sides.size()));
        String key = KEYS.get(random.nextInt(KEYS.size()));
        switch (random.nextInt(5)) {
          case 0, 1 -> side.put(key, step);
          case 2 -> side.remove(key, step);
          default -> side.mergeFrom(sides.get(random.nextInt(sides.size())));
        }
        assertThat(KEYS).as("seed %d, step %d", seed, step).allMatch(side::agreesOn);
      }

      Side first = sides.get(0);
      List<Side> rest = sides.subList(1, sides.size());
      rest.forEach(first::mergeFrom);
      for (Side side : rest) {
        side.mergeFrom(first);
        assertThat(side.table.bucketsThatDiffer(first.table.fingerprints()).isEmpty())
            .as("seed %d converges", seed)
            .isTrue();
      }
    }
  }

  @Test
  void aDeleteOutlastsTheMemoryOfWhoCreatedTheEntry() {
    Side creator = new Side(1);
    Side deleter = new Side(2);
    creator.put("a", 1);
    deleter.mergeFrom(creator);
    deleter.remove("a", 2);
    deleter.table.history().trimTo(1);
    creator.put("a", 3);
    creator.put("b", 4);

    deleter.mergeFrom(creator);

    assertThat(deleter.read("a")).isNull();
    assertThat(deleter.read("b")).isEqualTo("4");
  }

  @Test
  void aTouchLengthensTheLifeOfTheOtherSidesChangeAndDoesNotUndoIt() {
    Side reader = new Side(1);
    Side writer = new Side(2);
    writer.put("a", 1);
    reader.mergeFrom(writer);
    writer.put("a", 2);
    reader.write(Change.touch("a"), 3);

    writer.mergeFrom(reader);

    assertThat(writer.read("a")).isEqualTo("2");
    assertThat(writer.table.get("a").touchedAt()).isEqualTo(3);
  }

  @Test
  void aLaterWriteWinsAlthoughItsCoordinatorsClockIsBehind() {
    Side fast = new Side(1);
    Side slow = new Side(2);
    fast.put("a", 1000);
    slow.mergeFrom(fast);
    slow.put("a", 1);

    fast.mergeFrom(slow);

    assertThat(fast.read("a")).isEqualTo("1");
  }
}
