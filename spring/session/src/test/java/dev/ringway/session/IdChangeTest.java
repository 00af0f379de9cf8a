package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.session.attribute.AttributeCodec;
import dev.ringway.session.store.LocalStore;
import dev.ringway.session.store.SessionChanges;
import dev.ringway.session.store.SessionStore;
import dev.ringway.session.store.SessionUnavailableException;
import dev.ringway.session.store.StoredSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What can happen between the steps of a change of id. */
class IdChangeTest {
  private final LocalStore sessions = new LocalStore();
  private final List<String> announced = new ArrayList<>();

  private RequestSession changingId(Runnable beforeCreate) {
    var stored = new StoredSession(1, 1800, Map.of());
    sessions.create("old", stored);
    SessionStore interrupted =
        new SessionStore() {
          @Override
          public StoredSession load(String id) {
            return sessions.load(id);
          }

          @Override
          public void create(String id, StoredSession session) {
            beforeCreate.run();
            sessions.create(id, session);
          }

          @Override
          public boolean update(String id, StoredSession seen, SessionChanges changes) {
            return sessions.update(id, seen, changes);
          }

          @Override
          public boolean delete(String id) {
            return sessions.delete(id);
          }
        };
    var codec = new AttributeCodec(List.of(), getClass().getClassLoader());
    var session =
        new RequestSession(
            interrupted, new Attributes(codec, new RareLog(), Map.of()), stored, "old");
    session.changeSessionId();
    return session;
  }

  @Test
  void aLogoutInTheMiddleLeavesNoSessionUnderEitherId() {
    RequestSession session = changingId(() -> sessions.delete("old"));

    session.save(announced::add);

    assertThat(announced).isEmpty();
    assertThat(sessions.count()).isZero();
  }

  @Test
  void aFailureToStoreTheNewIdKeepsTheOldSession() {
    RequestSession session =
        changingId(
            () -> {
              throw new SessionUnavailableException("down", null);
            });

    assertThatThrownBy(() -> session.save(announced::add))
        .isInstanceOf(SessionUnavailableException.class);
    assertThat(announced).isEmpty();
    assertThat(sessions.load("old")).isNotNull();
  }
}
