package dev.ringway.example.feed;

import static dev.ringway.example.feed.Browser.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.Topic;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One small {@code ringway demo --keep}, whose servers the browser then uses: JVMs are costly. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DemoTest {
  private static final String PASSWORD = "eight or more";

  private final ScratchFolder folder = ScratchFolder.create();
  private Process demo;
  private List<ProcessHandle> servers;
  private Browser browser;

  @BeforeAll
  void runTheDemo() throws IOException {
    ProcessBuilder command =
        command("--json", "--keep", "--users=60", "--rate=150", "--watch=1")
            .redirectOutput(folder.path().resolve("out").toFile())
            .redirectError(folder.path().resolve("err").toFile());
    demo = command.start();
    patiently().until(() -> !demo.isAlive() || read("err").contains("Ctrl-C"));
    assertThat(demo.isAlive()).as(read("err")).isTrue();
    servers = demo.descendants().toList();
  }

  @AfterAll
  void stop() {
    try (folder;
        Browser open = browser) {
      demo.destroy();
      demo.onExit().join();
    }
  }

  @Test
  @Order(1)
  void onlyTheHandoverLosesNoKey() throws IOException {
    JsonNode results = JsonMapper.shared().readTree(read("out"));

    assertThat(results.findValuesAsString("strategy"))
        .containsExactly("modulo", "ring", "handover");
    assertThat(results.at("/0/keys_lost").asDouble()).isCloseTo(0.75, within(0.15));
    assertThat(results.at("/1/keys_lost").asDouble()).isCloseTo(0.25, within(0.15));
    assertThat(results.at("/2/keys_lost").asDouble()).isZero();
    assertThat(results.findValues("hit_rate_before")).allMatch(rate -> rate.asDouble() > 0.99);
    assertThat(results.findValues("keys_before")).allMatch(keys -> keys.asInt() > 40);
    assertThat(results.at("/0/lowest_hit_rate").asDouble()).isLessThan(0.99);
    assertThat(results.at("/0/peak_database_load").asDouble()).isPositive();
    assertThat(read("ringway-demo/resize.html"))
        .contains(read("ringway-demo/resize.svg"), "0.0% of keys lost")
        .doesNotContain("NaN", "src=");
  }

  @Test
  @Order(2)
  void aNewUserFollowsAndPosts() throws IOException {
    browser = new Browser(said("The application is at (\\S+)"));
    browser.signUp("User2", PASSWORD);
    assertThat(browser.texts(".problem")).singleElement().asString().contains("taken");
    browser.signUp("reader", PASSWORD);
    browser.submit("#login", "Reader", PASSWORD);
    assertThat(browser.posts()).isEmpty();

    browser.submit("#follow", "user2");
    assertThat(browser.texts(".post b")).containsOnly("user2");

    String markup = "<i>'é\"</i> ${7*7} @reader";
    browser.post(markup);
    assertThat(browser.posts()).startsWith(markup);
    browser.eventually(
        () -> assertThat(notifications()).containsExactly("reader mentioned you: " + markup));
    browser.eventually(() -> assertThat(browser.posts()).containsOnlyOnce(markup));
  }

  @Test
  @Order(3)
  void anEventThatComesTwiceNotifiesOnce() throws IOException {
    String file = Files.readString(Path.of(said("The logs are in (.+)"), "ringway.yaml"));
    String broker = "artemis://127.0.0.1:" + find("broker: \\{listen: (\\d+)", file);
    try (Messaging messaging = Messaging.connect(broker)) {
      Topic<Post> posted = messaging.topic(Posts.TOPIC, Codecs.json(Post.class));
      for (String id : List.of("twice", "twice", "last")) {
        posted.message(Post.of("user3", "@reader " + id)).key("user3").id(id).send().join();
      }
    }

    browser.eventually(() -> assertThat(notifications().get(0)).endsWith("last"));
    assertThat(notifications()).containsOnlyOnce("user3 mentioned you: @reader twice");
  }

  @Test
  @Order(4)
  void aFormWithoutItsTokenIsRefused() {
    browser.run("document.querySelector('#compose [name=_csrf]').remove()");
    browser.post("Forged");

    assertThat(browser.texts("#login .problem")).hasSize(1);
  }

  @Test
  @Order(5)
  void aSessionOnTheRingOutlivesAnInstance() throws IOException {
    String said = read("err");
    browser.outliveAnInstance(
        find("with the password (\\w+)", said),
        port -> {
          long pid = Long.parseLong(find("port " + port + " is process (\\d+)", said));
          ProcessHandle instance = ProcessHandle.of(pid).orElseThrow();
          instance.destroyForcibly();
          instance.onExit().join();
        },
        /* keepsSession= */ true);
  }

  @Test
  @Order(6)
  void stoppingLeavesNothingBehind() throws IOException {
    demo.destroy();
    patiently().until(() -> !demo.isAlive());

    assertThat(servers).hasSize(3).noneMatch(ProcessHandle::isAlive);
    assertThat(Path.of(said("The logs are in (.+)"))).doesNotExist();
  }

  @Test
  void aFolderThatCannotBeMadeIsRefusedAtOnce() {
    Finished run = Finished.run(command("--out=err/below-a-file"));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("Give another with --out").doesNotContain("Starting");
  }

  private ProcessBuilder command(String... flags) {
    ProcessBuilder command = Launcher.command("demo").directory(folder.path().toFile());
    command.command().addAll(List.of(flags));
    command.environment().put("RINGWAY_EXAMPLE_JAR", SessionKindsTest.JAR.toString());
    return command;
  }

  private List<String> notifications() {
    return browser.texts("#notifications p");
  }

  private String said(String pattern) throws IOException {
    return find(pattern, read("err"));
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.path().resolve(name));
  }

  private static String find(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    assertThat(match.find()).as("%s in %s", pattern, text).isTrue();
    return match.group(1);
  }
}
