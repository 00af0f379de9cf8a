package dev.ringway.system.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.system.change.Folder;
import dev.ringway.system.soak.Event.Kind;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SoakTest {
  private static final Duration LEASE = Duration.ofSeconds(2);

  /** Chosen rather than drawn, so that a short time has each kind of fault, and few JVMs start. */
  private static final List<Event> SHORT_ROUND =
      List.of(
          Event.of(0, 5, Kind.ADD),
          Event.of(0, 4, Kind.FILL_DISK, "zookeeper-3"),
          Event.of(1, 6, Kind.PARTITION, "client-1").against(Site.ZOOKEEPERS),
          Event.of(2, 3, Kind.KILL, Event.LEADER),
          Event.of(3, 3, Kind.DEAFEN, "router-2").against(List.of("server-3")),
          Event.of(4, 1, Kind.KILL, "server-2"),
          Event.of(5, 4, Kind.PAUSE, "client-2"),
          Event.of(6, 0, Kind.RESTART, "server-4"));

  @Test
  void shortSoakFindsNothing() {
    Journal journal = new Journal(Folder.create("soak"), line -> {});
    try (Soak soak = new Soak(Backend.NODES, LEASE, 1, journal)) {
      soak.start();
      soak.round(SHORT_ROUND);
      soak.finish();

      assertThat(journal.findings()).as("the logs are in %s", journal.folder().path()).isEmpty();
    }
  }

  @Test
  void seedDecidesTheScheduleWhichHasEveryKindAndEndsNoLongLivedProcess() {
    List<Event> events = halfAnHour(1);

    assertThat(events).isEqualTo(halfAnHour(1)).isNotEqualTo(halfAnHour(2));
    assertThat(events).extracting(Event::kind).contains(Kind.values());
    assertThat(events)
        .filteredOn(each -> each.kind() == Kind.KILL || each.kind().name().startsWith("RESTART"))
        .flatExtracting(Event::targets)
        .doesNotContainAnyElementsOf(Site.LONG_LIVED);
  }

  private static List<Event> halfAnHour(long seed) {
    Schedule schedule = new Schedule(seed, LEASE);
    return Stream.generate(() -> schedule.nextRound(Duration.ofMinutes(1)))
        .limit(30)
        .flatMap(List::stream)
        .toList();
  }
}
