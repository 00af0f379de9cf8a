package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.session.rig.Browser;
import dev.ringway.session.shop.Cart;
import jakarta.servlet.http.HttpServletRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is promised beyond that by the kinds that keep sessions on the servers' side. */
abstract class StoredSessionContract extends SessionContract {
  @Test
  void overlappingChangesOfDifferentAttributesAreBothKept() {
    Browser browser = browser().set("cart", new Cart()).set("stale", 1);
    var slow = browser.holdRequest(request -> request.getSession().setAttribute("slow", 1));

    browser.change(
        session -> {
          ((Cart) session.getAttribute("cart")).add("tea");
          session.removeAttribute("stale");
        });
    slow.finish();

    assertThat(browser.read("slow")).isEqualTo("1");
    assertThat(browser.read("cart")).isEqualTo("[tea]");
    assertThat(browser.read("stale")).isEqualTo("null");
  }

  @Test
  void aLogoutIsFinalAgainstRequestsInFlight() {
    Browser browser = browser();
    browser.logIn("ada");
    var writing = browser.copy().holdRequest(request -> request.getSession().setAttribute("a", 1));
    var changingId = browser.copy().holdRequest(HttpServletRequest::changeSessionId);
    Browser old = browser.copy();

    browser.submit("/logout", "");

    for (HttpResponse<String> late : List.of(writing.finish(), changingId.finish())) {
      assertThat(late.body()).isEqualTo("ok");
      assertThat(Browser.sessionCookiesOf(late)).isEmpty();
    }
    assertThat(old.read("a")).isEqualTo("no session");
  }

  @Test
  void aChangeOfIdIsFinalAgainstARequestInFlight() {
    Browser browser = browser().set("a", 1);
    Browser old = browser.copy();
    var slow = browser.holdRequest(request -> request.getSession().setAttribute("a", 2));

    browser.logIn("ada");
    slow.finish();

    assertThat(old.read("a")).isEqualTo("no session");
    assertThat(browser.get("/account").body()).isEqualTo("Hello, ada");
  }

  @Test
  void aChangeOfIdCarriesOverWhatAnotherRequestWroteMeanwhile() {
    Browser browser = browser().set("a", 1);
    var changingId = browser.holdRequest(HttpServletRequest::changeSessionId);
    String before = browser.set("b", 2).sessionCookie();

    changingId.finish();

    assertThat(browser.sessionCookie()).isNotEqualTo(before);
    assertThat(browser.read("b")).isEqualTo("2");
  }

  @Test
  void aChangeAfterTheResponseHasBegunIsSavedBeforeItEnds() {
    Browser browser = browser().set("step", 1);

    browser.run(
        (request, response) -> {
          response.flushBuffer();
          request.getSession().setAttribute("step", 2);
          return "ok";
        });

    assertThat(browser.read("step")).isEqualTo("2");
  }

  @Test
  void aLargeSessionIsKeptAndOnePastTheLimitIsRefused() {
    Browser browser = browser().set("large", "x".repeat(500_000));

    assertThat(
            browser
                .change(session -> session.setAttribute("more", "x".repeat(50_000)))
                .statusCode())
        .isEqualTo(500);
    assertThat(browser.set("large", "y".repeat(500_000)).read("large"))
        .hasSize(500_000)
        .startsWith("y");
  }
}
