package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Log;
import dev.ringway.session.rig.Rig;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CookieSessionsTest extends SessionContract {
  private static final String NEWER_KEY = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

  /** Halfway through a change of keys: both know both, and one encrypts with the newer. */
  @Override
  List<List<String>> instances() {
    return Stream.of(Rig.KEY + "," + NEWER_KEY, NEWER_KEY + "," + Rig.KEY)
        .map(keys -> List.of("ringway.session.store=cookie", "ringway.session.keys=" + keys))
        .toList();
  }

  @Test
  void aTamperedCookieIsANewSession() {
    Browser browser = browser();
    browser.logIn("ada");
    String cookie = browser.sessionCookie();

    browser.cookies.put(Browser.SESSION, cookie.substring(0, cookie.length() - 4));

    assertThat(location(browser.get("/account"))).endsWith("/login");
  }

  @Test
  void aSessionThatIsTooLargeIsAnErrorAndTheOldCookieStays() {
    Browser browser = browser().set("a", 1);
    byte[] noise = new byte[3100];
    new Random(1).nextBytes(noise);

    try (Log log = new Log()) {
      HttpResponse<String> refused =
          browser.change(session -> session.setAttribute("photo", noise));

      assertThat(refused.statusCode()).isEqualTo(500);
      assertThat(Browser.sessionCookiesOf(refused)).isEmpty();
      assertThat(log.text()).contains("too large for its cookie", "4096", "'photo'");
    }
    assertThat(browser.set("photo", Arrays.copyOf(noise, 2800)).read("a")).isEqualTo("1");
    assertThat(browser.sessionCookie()).hasSizeBetween(3900, 4096);
  }

  @Test
  void aChangeAfterTheResponseHasBegunIsNotLostInSilence() {
    Browser browser = browser().set("step", 1).copyAt(apps.get(0).port());

    try (Log log = new Log()) {
      assertThatThrownBy(
              () ->
                  browser.run(
                      (request, response) -> {
                        response.flushBuffer();
                        request.getSession().setAttribute("step", 2);
                        return "ok";
                      }))
          .hasCauseInstanceOf(IOException.class);
      assertThat(log.text()).contains("too late for its cookie");
    }
  }

  @Test
  void theApplicationSeesEveryCookieButTheSessions() {
    Browser browser = browser().set("a", 1);
    browser.cookies.put("theme", "dark");

    assertThat(
            browser
                .run(
                    (request, response) ->
                        request.getHeader("cookie") + request.getCookies().length)
                .body())
        .isEqualTo("theme=dark1");
  }
}
