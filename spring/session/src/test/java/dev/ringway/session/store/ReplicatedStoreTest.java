package dev.ringway.session.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.session.rig.Rig;
import dev.ringway.testkit.Ports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReplicatedStoreTest extends StoreContract {
  private final int[] ports = {Ports.free(), Ports.free()};
  private final ReplicatedMember first = join(ports[0]);
  private final ReplicatedMember second = join(ports[1]);

  private ReplicatedMember join(int port) {
    return ReplicatedMember.builder()
        .listen(Rig.addresses(port))
        .members(Rig.addresses(ports).split(",", -1))
        .secret(Rig.KEY)
        .maxBytes(1 << 20)
        .failureTimeout(Rig.PATIENT)
        .timeout(Rig.PATIENT)
        .join();
  }

  @AfterAll
  void stop() {
    second.close();
    first.close();
  }

  @Override
  SessionStore store() {
    return new ReplicatedStore(first, "shop");
  }

  @Override
  SessionStore otherStore() {
    return new ReplicatedStore(second, "shop");
  }

  @Test
  void aServerThatJoinsHasTheSessionsOfItsNamespace() {
    String id = created(sessionWith("a", "1"));

    try (ReplicatedMember third = join(Ports.free())) {
      assertThat(textOf(new ReplicatedStore(third, "shop").load(id), "a")).isEqualTo("1");
      assertThat(new ReplicatedStore(third, "forum").load(id)).isNull();
    }
  }

  @Test
  void loadsKeepASessionBeyondItsTimeoutAndAnIdleOneEnds() {
    String idle = created(new StoredSession(1, 3, Map.of()));
    String used = created(new StoredSession(1, 3, Map.of()));

    Rig.soon().during(Duration.ofMillis(3500)).until(() -> otherStore().load(used) != null);

    assertThat(store().load(idle)).isNull();
  }

  @Test
  void aFullStoreRefusesNewSessionsAndLetsTheOldOnesGrow() {
    StoredSession session = sessionWith("a", "x".repeat(10_000));
    List<String> ids = new ArrayList<>();

    assertThatThrownBy(() -> Stream.generate(() -> created(session)).limit(200).forEach(ids::add))
        .isInstanceOf(SessionUnavailableException.class)
        .hasMessageContaining("raise max-memory");

    assertThat(store().update(ids.get(0), session, writing("b", "x".repeat(20_000)))).isTrue();
    assertThat(ids).allMatch(otherStore()::delete);
  }
}
