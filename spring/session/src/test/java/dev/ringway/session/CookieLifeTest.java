package dev.ringway.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Log;
import dev.ringway.session.rig.Rig;
import dev.ringway.session.shop.Cart;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockFilterConfig;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** A cookie over time and over deployments, with a clock that the test moves. */
class CookieLifeTest {
  private static final String NEWER_KEY = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

  private final AtomicLong now = new AtomicLong(1_800_000_000_000L);
  private final SessionFilter filter = started(builder(Rig.KEY));
  private String cookie = "";

  private SessionFilterBuilder builder(String... keys) {
    return SessionFilter.builder().cookie(List.of(keys), () -> Instant.ofEpochMilli(now.get()));
  }

  private static SessionFilter started(SessionFilterBuilder builder) {
    SessionFilter filter = builder.build();
    try {
      filter.init(new MockFilterConfig());
    } catch (ServletException refused) {
      throw new AssertionError(refused);
    }
    return filter;
  }

  private void send(SessionFilter server, Consumer<HttpSession> work) throws Exception {
    var request = new MockHttpServletRequest();
    var response = new MockHttpServletResponse();
    request.setCookies(new Cookie(Browser.SESSION, cookie));
    server.doFilter(
        request, response, (in, out) -> work.accept(((HttpServletRequest) in).getSession()));
    assertThat(response.getStatus()).isEqualTo(200);
    if (response.getCookie(Browser.SESSION) != null) {
      cookie = response.getCookie(Browser.SESSION).getValue();
    }
  }

  private Object read(SessionFilter server, String name) throws Exception {
    var found = new AtomicReference<>();
    send(server, session -> found.set(session.getAttribute(name)));
    return found.get();
  }

  private void logIn() throws Exception {
    send(filter, session -> session.setAttribute("user", "ada"));
  }

  private void passSeconds(int seconds) {
    now.addAndGet(seconds * 1000L);
  }

  @Test
  void itLastsForItsTimeoutFromItsLastUseAndAMinuteMoreAtMost() throws Exception {
    logIn();
    String first = cookie;

    passSeconds(59);
    assertThat(read(filter, "user")).isEqualTo("ada");
    assertThat(cookie).isEqualTo(first);
    passSeconds(1800);
    assertThat(read(filter, "user")).isEqualTo("ada");
    passSeconds(1800);
    assertThat(read(filter, "user")).isEqualTo("ada");
    passSeconds(1860);
    assertThat(read(filter, "user")).isNull();
  }

  @Test
  void aCookieInUseMovesToTheNewKeyAndAnIdleOneEndsWithTheOld() throws Exception {
    logIn();
    String idle = cookie;
    SessionFilter newOnly = started(builder(NEWER_KEY));

    passSeconds(60);
    assertThat(read(started(builder(NEWER_KEY, Rig.KEY)), "user")).isEqualTo("ada");

    assertThat(read(newOnly, "user")).isEqualTo("ada");
    cookie = idle;
    assertThat(read(newOnly, "user")).isNull();
  }

  @Test
  void anyChangedCharacterMakesItANewSession() throws Exception {
    logIn();
    char[] whole = cookie.toCharArray();
    assertThat(new String(Base64.getUrlDecoder().decode(cookie.substring(2)), ISO_8859_1))
        .doesNotContain("user");

    for (int at = 0; at < whole.length; at++) {
      char[] tampered = whole.clone();
      tampered[at] = whole[at] == 'A' ? 'B' : 'A';
      cookie = new String(tampered);

      assertThat(read(filter, "user")).isNull();
    }
  }

  @Test
  void anotherApplicationWithTheSameKeyDoesNotTakeIt() throws Exception {
    logIn();

    assertThat(read(started(builder(Rig.KEY).namespace("admin")), "user")).isNull();
  }

  @Test
  void anAttributeThatNoLongerDecodesIsAbsentAndIsKeptForTheVersionThatWroteIt() throws Exception {
    SessionFilter older = started(builder(Rig.KEY).allowPackages("dev.ringway.session.shop"));
    logIn();
    send(older, session -> session.setAttribute("cart", new Cart().add("tea")));

    try (Log log = new Log()) {
      assertThat(read(filter, "cart")).isNull();
      send(
          filter,
          session -> session.setAttribute("names", Collections.list(session.getAttributeNames())));

      assertThat(log.text()).containsOnlyOnce("'cart' cannot be read");
    }
    assertThat(read(filter, "names")).isEqualTo(List.of("user"));
    assertThat(read(older, "cart")).hasToString("[tea]");
  }
}
