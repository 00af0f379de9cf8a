package dev.ringway.system.console;

import static dev.ringway.system.console.Browser.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.TAB;

import dev.ringway.app.admin.Access;
import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.admin.Routes;
import dev.ringway.app.admin.Token;
import dev.ringway.app.console.ConsoleFiles;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import dev.ringway.testkit.history.Door;
import dev.ringway.testkit.history.Load;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The web console in Chromium, by keyboard. The tests take turns with one browser and one tier. */
class ConsoleTest {
  private static final String MARKUP = "<script>alert(1)</script>";

  private static final Deque<AutoCloseable> open = new ArrayDeque<>();
  private static Browser browser;
  private static Site site;
  private static Tier tier;

  @BeforeAll
  static void start() throws IOException {
    browser = closing(new Browser());
    site = closing(new Site());
    tier = closing(new Tier(site));
    assertThat(tier.awaitReady()).contains("console on " + tier.console);
    browser.open(tier.console);
  }

  @AfterAll
  static void stop() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  @AfterEach
  void nothingLeftTheOriginAndNothingWasLogged() {
    assertThat(browser.requests()).isNotEmpty().allMatch(url -> url.startsWith(tier.console));
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aNodeIsAddedUnderLoadAndNoKeyIsLost() {
    try (Load load = Load.seed(List.of(Door.resp(tier.router)), 1)) {
      load.start();
      visit("overview", "Hit rate");
      patiently().until(() -> browser.text(".trend strong").matches("(?s)[\\d.]+%\n[1-9].*"));
      browser.press("Ring");
      browser.awaitText("#view", "Add a server");
      browser.press("Add a server");
      browser.type("127.0.0.1:" + tier.spareNode, TAB, "node-3", ENTER);
      browser.awaitText("dialog", "Nothing has changed yet", "node-1\tnode-3", "node-2\tnode-3");
      assertThat(load.keysOn(Door.resp(tier.spareNode))).isEmpty();

      browser.press("Apply");

      browser.awaitText("#view", "The change is complete.");
      assertThat(browser.focus()).isEqualTo("Add a server");
      assertThat(browser.text("tbody tr"))
          .containsPattern("node-3 .*\\s+Answering\\s+1\\s+3\\d\\.");
      load.finish();
      assertThat(load.verdict().violations()).isEmpty();
      assertThat(load.keysOn(Door.resp(tier.spareNode)))
          .containsAnyElementsOf(load.keys().untouched());
    }
  }

  @Test
  void aKeyNamedLikeMarkupShowsAsText() {
    visit("keys", "Large keys");
    try (Wire client = Wire.to(tier.router)) {
      patiently()
          .until(
              () -> {
                client.call("SET", "<script>", "x".repeat(200_000));
                return browser.text("td").contains("<script>");
              });
    }
    assertThat(browser.run("return document.querySelector('main script')")).isNull();

    visit("locate", "Where is this key?");
    browser.tabTo("Key");
    browser.type(MARKUP, ENTER);
    browser.awaitText("#view [role=status]", "It belongs to node-", MARKUP);

    visit("memory", "Hit rate by memory");
  }

  @Test
  void aPurgeWaitsForItsConfirmationAndPollingLeavesItsFormAlone() throws IOException {
    String news = "http://127.0.0.1:" + tier.edge + "/news";
    String cached = fetch(news);
    visit("edge", "Cache status");
    browser.tabTo("What to purge");
    browser.type("/ne");
    assertThat(fetch(news)).isEqualTo(cached);
    browser.awaitText("#view", "Hit\t1");

    browser.type("ws", ENTER);
    browser.awaitText("dialog", "every variant of /news");
    assertThat(browser.focus()).isEqualTo("Cancel");
    browser.type(ESCAPE);
    assertThat(fetch(news)).isEqualTo(cached);

    browser.type(ENTER, TAB, ENTER);
    browser.awaitText("#view", "Purged every variant of /news");
    assertThat(fetch(news)).isNotEqualTo(cached);
  }

  @Test
  void deadLettersAreShownAsTextAndReplayedOrDiscarded() {
    String url = "artemis://127.0.0.1:" + tier.broker;
    try (Messaging messaging = Messaging.builder(url).timeout(Duration.ofMinutes(1)).build()) {
      var mail = messaging.queue("mail", Codecs.text());
      mail.send(MARKUP).join();
      mail.send(MARKUP).join();
      try (MessageConsumer broken =
          mail.consume(
              message -> {
                throw new PermanentFailureException("no <b>address</b>");
              })) {
        patiently().until(() -> messaging.admin().status("mail").deadLetters() == 2);
      }
      String first = messaging.admin().deadLetters("mail", 1).get(0).id();

      visit("queues", "Show");
      browser.press("Show the dead letters of mail");
      browser.awaitText("article", MARKUP, "no <b>address</b>");
      browser.press("Replay " + first);
      browser.awaitText("#view", "Replayed 1 dead letter.");
      browser.press("Discard all");
      browser.awaitText("dialog", "cannot be undone");
      browser.press("Discard");

      browser.awaitText("#view", "Discarded 1 dead letter.", "No dead letters");
      patiently().until(() -> messaging.admin().status("mail").depth() == 1);
    }
  }

  @Test
  void aHiddenTabAsksForNothing() {
    String script =
        """
        const realFetch = fetch;
        let asked = 0;
        const count = async (hidden) => {
          Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
          asked = 0;
          document.dispatchEvent(new Event("visibilitychange"));
          return asked;
        };
        window.fetch = (...request) => (asked++, realFetch(...request));
        return Promise.all([count(true), count(false)]).finally(() => window.fetch = realFetch);
        """;

    // A poll that is still under way keeps the next from starting.
    Object asked = patiently().until(() -> browser.run(script), it -> !it.equals(List.of(0L, 0L)));

    assertThat((List<?>) asked).first().isEqualTo(0L);
  }

  @Test
  void aPageOfAnotherOriginCannotChangeTheRing() throws IOException {
    String script =
        """
        const url = "%sring/weight";
        const order = {method: "POST", body: '{"server": "node-1", "weight": 5}'};
        const json = {"Content-Type": "application/json"};
        return Promise.allSettled([
          fetch(url, {...order, mode: "no-cors"}),
          fetch(url, {...order, mode: "no-cors", referrerPolicy: "no-referrer"}),
          fetch(url, {...order, headers: json}),
          new Promise(onload => document.body.append(
              Object.assign(document.createElement("iframe"), {src: "%1$s", onload}))),
        ]).then(() => null);
        """;
    browser.open(site.url());

    browser.run(script.formatted(tier.console));

    String complaints = returnToTheConsole();
    assertThat(fetch(tier.console + "ring")).doesNotContain("\"weightAfter\":5");
    assertThat(complaints).contains("BLOCKED_BY_RESPONSE", "CORS", "frame-ancestors");
  }

  @Test
  void theTokenIsAskedForAndALostProcessIsReported(@TempDir Path folder) throws IOException {
    Routes routes = new Routes();
    ConsoleFiles.addTo(routes);
    List<String> none = List.of();
    Map<String, ?> process =
        Map.of("notReady", none, "pools", none, "nodes", none, "balancers", none, "queues", true);
    routes.get("/process", Access.FIGURES, request -> process);
    routes.get("/queues", Access.PRIVATE, request -> Map.of("queues", none));
    Token token = Token.find(Files.writeString(folder.resolve("token"), "the-right-long-token"));
    var settings = new AdminSettings(Address.loopback(Ports.free()), true, none, token, null);

    try (AdminServer locked = new AdminServer(settings, routes)) {
      browser.open("http://" + locked.address());
      for (String told : List.of("needs the admin token", "That token was refused")) {
        browser.awaitText("[role=alert]", told);
        browser.press("Enter token");
        browser.type(told.contains("refused") ? "the-right-long-token" : "a-wrong-one", ENTER);
      }
      browser.awaitText("#view", "No queues yet");
      assertThat(browser.text("nav a")).isEqualTo("Queues");
    }

    browser.awaitText("main", "Disconnected", "does not answer", "out of date");
    returnToTheConsole();
  }

  /** Opens a view by its URL, and waits until it shows this text. */
  private static void visit(String view, String shown) {
    browser.open(tier.console + "#/" + view);
    browser.awaitText("#view", shown);
  }

  /** Returns what the browser logged about the page that it leaves. */
  private static String returnToTheConsole() {
    browser.open(tier.console);
    return String.join("\n", browser.complaints());
  }

  private static String fetch(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static <T extends AutoCloseable> T closing(T thing) {
    open.push(thing);
    return thing;
  }
}
