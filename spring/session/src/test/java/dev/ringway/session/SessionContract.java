package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.balance.Strategy;
import dev.ringway.edge.Edge;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.HashKey;
import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Log;
import dev.ringway.session.rig.Rig;
import dev.ringway.session.shop.Cart;
import dev.ringway.testkit.Authority;
import dev.ringway.transport.TlsIdentity;
import dev.ringway.transport.WebTls;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every kind of session promises, shown on two instances of an unchanged Spring Boot
 * application behind the edge. Unless a kind is sticky, each request goes to the other instance.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class SessionContract {
  final Rig rig = new Rig();
  List<Rig.App> apps;
  Edge edge;

  /** Returns the properties of each instance. It may start what they need. */
  abstract List<List<String>> instances();

  boolean isSticky() {
    return false;
  }

  @BeforeAll
  void start() {
    apps = instances().stream().map(rig::shop).toList();
    edge = rig.edge(apps, this::balanced, null);
  }

  @AfterAll
  void stop() throws Exception {
    rig.close();
  }

  private GroupSettings balanced(GroupSettings group) {
    return group.balancedBy(Strategy.ROUND_ROBIN, HashKey.NONE, isSticky() ? "server" : null);
  }

  Browser browser() {
    return new Browser(Rig.portOf(edge));
  }

  Rig.App appOf(Browser browser) {
    String port = browser.run((request, response) -> request.getLocalPort()).body();
    return apps.stream().filter(app -> port.equals("" + app.port())).findAny().orElseThrow();
  }

  static String location(HttpResponse<?> response) {
    return response.headers().firstValue("Location").orElse("status " + response.statusCode());
  }

  @Test
  void aLoginResumesTheSavedRequestUnderANewIdAndALogoutEndsIt() {
    Browser browser = browser().set("cart", new Cart().add("tea"));
    assertThat(location(browser.get("/account?tab=1"))).endsWith("/login");
    assertThat(location(browser.get("/account?tab=2"))).endsWith("/login");
    assertThat(location(browser.submit("/login", "username=ada&password=wrong")))
        .endsWith("/login?error");
    String before = browser.inSession(HttpSession::getId);
    Browser planted = browser.copy();

    String resumed = location(browser.logIn("ada"));

    assertThat(resumed).contains("/account?tab=2");
    assertThat(browser.get(resumed).body()).isEqualTo("Hello, ada");
    assertThat(browser.inSession(HttpSession::getId)).matches("[\\w-]{32}").isNotEqualTo(before);
    assertThat(browser.read("cart")).isEqualTo("[tea]");
    assertThat(location(planted.get("/account"))).endsWith("/login");

    assertThat(location(browser.submit("/logout", ""))).endsWith("/login?logout");
    assertThat(browser.sessionCookie()).isNull();
  }

  @Test
  void flashAttributesArriveOnceWithTheirBindingErrors() {
    Browser browser = browser();

    assertThat(location(browser.submit("/order", "quantity=many"))).endsWith("/ordered");

    assertThat(browser.get("/ordered").body()).isEqualTo("[tea] quantity");
    assertThat(browser.get("/ordered").body()).isEqualTo("nothing");
  }

  @Test
  void anObjectThatIsChangedInPlaceIsSaved() {
    Browser browser = browser().set("cart", new Cart().add("tea"));

    browser.change(session -> ((Cart) session.getAttribute("cart")).add("milk"));
    browser.get("/visit?page=home");

    assertThat(browser.read("cart")).isEqualTo("[tea, milk]");
    assertThat(browser.get("/visit?page=help").body()).isEqualTo("[home, help]");
  }

  @Test
  void anAttributeCanBeRemovedAndSetAgain() {
    Browser browser = browser().set("a", 1).set("b", 2L).set("c", true);

    browser.change(
        session -> {
          session.removeAttribute("a");
          session.removeAttribute("b");
          session.setAttribute("b", "two");
        });

    assertThat(browser.inSession(session -> Collections.list(session.getAttributeNames())))
        .isEqualTo("[b, c]");
    assertThat(browser.read("b")).isEqualTo("two");
  }

  @Test
  void aChangeIsSeenAsSoonAsTheResponseHasBegun() throws IOException {
    Browser browser = browser().set("step", 1);
    var released = new CompletableFuture<Void>();

    HttpResponse<InputStream> unfinished =
        browser
            .start(
                (request, response) -> {
                  request.getSession().setAttribute("step", 2);
                  response.getOutputStream().write(new byte[100_000]);
                  response.flushBuffer();
                  return released.get(1, TimeUnit.MINUTES);
                },
                HttpResponse.BodyHandlers.ofInputStream())
            .join();

    assertThat(browser.read("step")).isEqualTo("2");
    released.complete(null);
    assertThat(unfinished.body().readAllBytes()).hasSize(100_000);
  }

  @Test
  void aSessionIsSavedHoweverItsResponseEnds() {
    Browser redirected = browser();
    redirected.run(
        (request, response) -> {
          request.getSession().setAttribute("end", "redirect");
          response.sendRedirect("/elsewhere", 303);
          return null;
        });
    Browser failed = browser();
    failed.run(
        (request, response) -> {
          request.getSession().setAttribute("end", "error");
          response.sendError(404);
          return null;
        });
    Browser dispatched = browser();
    dispatched.get("/later");

    assertThat(redirected.read("end")).isEqualTo("redirect");
    assertThat(failed.read("end")).isEqualTo("error");
    assertThat(dispatched.read("later")).isEqualTo("done");
  }

  @Test
  void anIdThatTheClientMadeUpIsNeverAdopted() {
    for (String invented : List.of("A".repeat(32), "../{x}%0d", "1.", "x".repeat(4000))) {
      Browser browser = browser();
      browser.cookies.put(Browser.SESSION, invented);

      assertThat(browser.read("a")).isEqualTo("no session");
      assertThat(browser.set("a", 1).inSession(HttpSession::getId))
          .hasSize(32)
          .isNotEqualTo(invented);
    }
  }

  @Test
  void aSessionMadeAfterALogoutInTheSameRequestIsEmptyAndHasOneCookie() {
    Browser browser = browser().set("old", 1);

    HttpResponse<String> answer =
        browser.run(
            (request, response) -> {
              response.addCookie(new Cookie("theme", "dark"));
              request.getSession().invalidate();
              request.getSession().setAttribute("new", 2);
              return "ok";
            });

    assertThat(Browser.sessionCookiesOf(answer)).hasSize(1);
    assertThat(browser.cookies).containsEntry("theme", "dark");
    assertThat(browser.read("old") + " " + browser.read("new")).isEqualTo("null 2");
  }

  @Test
  void aRequestThatChangesNothingSetsNoCookie() {
    Browser browser = browser();
    assertThat(Browser.sessionCookiesOf(browser.get("/ordered"))).isEmpty();
    browser.logIn("ada");

    assertThat(Browser.sessionCookiesOf(browser.get("/account"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {365 * 24 * 3600, Integer.MAX_VALUE, -1})
  void aTimeoutOfAYearOrForEverKeepsTheSession(int seconds) {
    Browser browser = browser().set("a", 1);

    browser.change(session -> session.setMaxInactiveInterval(seconds));

    assertThat(browser.read("a")).isEqualTo("1");
    assertThat(browser.inSession(HttpSession::getMaxInactiveInterval)).isEqualTo("" + seconds);
  }

  @Test
  void anAttributeThatCannotBeStoredFailsItsRequestAndLosesNothing() {
    Browser browser = browser().set("a", 1);

    try (Log log = new Log()) {
      HttpResponse<String> refused =
          browser.change(
              session -> session.setAttribute("worker", List.of(Thread.currentThread())));

      assertThat(refused.statusCode()).isEqualTo(500);
      assertThat(log.text()).contains("'worker' cannot be stored", "transient");
    }
    assertThat(browser.read("a")).isEqualTo("1");
  }

  @Test
  void aSaveThatFailsInAnAsynchronousDispatchIsAnsweredLikeAnyOther() {
    Browser browser = browser().set("a", 1);

    try (Log log = new Log()) {
      HttpResponse<String> refused = browser.get("/later?times=200000");

      assertThat(refused.statusCode()).isEqualTo(500);
      assertThat(refused.body()).startsWith("Your session could not be saved");
      assertThat(log.text()).contains("'later'");
    }
    assertThat(browser.read("later")).isEqualTo("null");
  }

  @Test
  void theCookieIsHttpOnlyAndSameSiteAndSecureWhereTheEdgeEndsTls(@TempDir Path folder) {
    Authority authority = Authority.in(folder);
    Authority.Issued own = authority.issue();
    var tls = new WebTls(List.of(new TlsIdentity(own.certificate(), own.key())));
    var secure =
        new Browser(
            HttpClient.newBuilder().sslContext(authority.context()).build(),
            "https://127.0.0.1:" + Rig.portOf(rig.edge(apps, this::balanced, tls)));

    assertThat(Browser.sessionCookiesOf(browser().get("/token")))
        .singleElement()
        .asString()
        .endsWith("; Path=/; HttpOnly; SameSite=Lax");
    assertThat(Browser.sessionCookiesOf(secure.get("/token")))
        .singleElement()
        .asString()
        .endsWith("; Path=/; Secure; HttpOnly; SameSite=Lax");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aLoginOutlastsItsServerUnlessItIsSticky() {
    Browser browser = browser();
    browser.logIn("ada");

    appOf(browser).close();

    assertThat(browser.get("/account").statusCode()).isEqualTo(isSticky() ? 302 : 200);
  }
}
