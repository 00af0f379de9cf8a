package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Scripts.Script;
import dev.ringway.session.store.LocalStore;
import dev.ringway.session.store.SessionChanges;
import dev.ringway.session.store.SessionStore;
import dev.ringway.session.store.SessionUnavailableException;
import dev.ringway.session.store.StoredSession;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ConcurrentModificationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.mock.web.MockFilterConfig;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** Requests with several cookies, responses that begin again, and stores that fail halfway. */
class AwkwardRequestsTest {
  private final ShakyStore store = new ShakyStore();
  private final SessionFilter filter =
      SessionFilter.builder().store(store).allowPackages("dev.ringway.session").build();

  private static final class ShakyStore implements SessionStore {
    final LocalStore sessions = new LocalStore();
    boolean failsLoads;
    boolean losesAnswersToDeletes;

    @Override
    public StoredSession load(String id) {
      failIf(failsLoads);
      return sessions.load(id);
    }

    @Override
    public void create(String id, StoredSession session) {
      sessions.create(id, session);
    }

    @Override
    public boolean update(String id, StoredSession seen, SessionChanges changes) {
      return sessions.update(id, seen, changes);
    }

    @Override
    public boolean delete(String id) {
      boolean wasThere = sessions.delete(id);
      failIf(losesAnswersToDeletes);
      return wasThere;
    }

    private static void failIf(boolean isDown) {
      if (isDown) {
        throw new SessionUnavailableException("no answer", null);
      }
    }
  }

  /** Fails once, as a list does that an asynchronous worker changes just then. */
  private static final class InUseElsewhere implements Serializable {
    private static final long serialVersionUID = 1;
    private transient boolean isChanging = true;

    private void writeObject(ObjectOutputStream out) throws IOException {
      if (isChanging) {
        isChanging = false;
        throw new ConcurrentModificationException();
      }
      out.defaultWriteObject();
    }
  }

  @BeforeEach
  void start() throws ServletException {
    filter.init(new MockFilterConfig());
  }

  private MockHttpServletResponse send(Script script, String... ids) throws Exception {
    var request = new MockHttpServletRequest();
    var response = new MockHttpServletResponse();
    request.setCookies(
        Stream.of(ids).map(id -> new Cookie(Browser.SESSION, id)).toArray(Cookie[]::new));
    filter.doFilter(
        request,
        response,
        (in, out) -> {
          try {
            script.run((HttpServletRequest) in, (HttpServletResponse) out);
          } catch (RuntimeException failure) {
            throw failure;
          } catch (Exception failure) {
            throw new IOException(failure);
          }
        });
    return response;
  }

  private static Object set(HttpServletRequest request, String name, Object value) {
    request.getSession().setAttribute(name, value);
    return null;
  }

  private static String idIn(MockHttpServletResponse response) {
    assertThat(response.getCookies()).hasSize(1);
    return response.getCookie(Browser.SESSION).getValue();
  }

  private String newSession() throws Exception {
    return idIn(send((request, response) -> set(request, "cart", "tea")));
  }

  @Test
  void aLoginThatReplacesItsSessionDoesNotGetOneFromASecondCookie() throws Exception {
    String own = newSession();
    String planted = newSession();

    MockHttpServletResponse login =
        send(
            (request, response) -> {
              request.getSession().invalidate();
              return set(request, "user", "ada");
            },
            "X".repeat(32),
            own,
            planted);

    assertThat(store.load(planted).attributes()).containsOnlyKeys("cart");
    assertThat(store.load(idIn(login)).attributes()).containsOnlyKeys("user");
  }

  @Test
  void aResponseThatIsResetKeepsTheCookieOfANewId() throws Exception {
    MockHttpServletResponse answer =
        send(
            (request, response) -> {
              request.changeSessionId();
              request.getRequestDispatcher("/banner").include(request, response);
              response.reset();
              return null;
            },
            newSession());

    assertThat(store.load(idIn(answer)).attributes()).containsKey("cart");
  }

  @Test
  void aFailureAfterAChangeOfIdKeepsItsCookie() throws Exception {
    MockHttpServletResponse answer =
        send(
            (request, response) -> {
              request.changeSessionId();
              request.getRequestDispatcher("/banner").include(request, response);
              return set(request, "worker", Thread.currentThread());
            },
            newSession());

    assertThat(answer.getStatus()).isEqualTo(500);
    assertThat(store.load(idIn(answer)).attributes()).containsOnlyKeys("cart");
  }

  @Test
  void theClientGetsTheNewIdIfTheOldOneMayBeGone() throws Exception {
    store.losesAnswersToDeletes = true;

    MockHttpServletResponse answer =
        send((request, response) -> request.changeSessionId(), newSession());

    assertThat(answer.getStatus()).isEqualTo(503);
    assertThat(store.load(idIn(answer)).attributes()).containsKey("cart");
  }

  private interface Reaction {
    void to(HttpServletResponse response) throws IOException;
  }

  static Stream<Reaction> reactions() {
    return Stream.of(
        response -> response.sendRedirect("/login"),
        response -> response.sendError(401),
        response -> response.sendError(401, "Log in"),
        HttpServletResponse::flushBuffer,
        response -> response.getWriter().close(),
        response -> response.getOutputStream().flush());
  }

  @ParameterizedTest
  @MethodSource("reactions")
  void anApplicationThatCatchesAFailedLoadCannotAnswerAsIfLoggedOut(Reaction reaction)
      throws Exception {
    String id = newSession();
    store.failsLoads = true;

    MockHttpServletResponse answer =
        send(
            (request, response) -> {
              try {
                return request.getSession(false);
              } catch (RuntimeException anything) {
                reaction.to(response);
                return null;
              }
            },
            id);

    assertThat(answer.getStatus()).isEqualTo(503);
  }

  @Test
  void anObjectThatAnotherThreadIsChangingIsSaved() throws Exception {
    String id = idIn(send((request, response) -> set(request, "busy", new InUseElsewhere())));

    assertThat(store.load(id).attributes()).containsKey("busy");
  }
}
