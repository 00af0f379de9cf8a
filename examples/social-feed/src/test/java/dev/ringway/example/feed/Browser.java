package dev.ringway.example.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Chromium;
import java.time.Duration;
import java.util.List;
import java.util.function.IntConsumer;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The social feed in Chromium. */
final class Browser implements AutoCloseable {
  private final Chromium chromium = Chromium.start();
  private final RemoteWebDriver driver =
      new RemoteWebDriver(
          chromium.driverUrl(),
          new ImmutableCapabilities(chromium.capabilities()),
          /* enableTracing= */ false);
  private final String site;

  Browser(String site) {
    this.site = site;
  }

  static ConditionFactory patiently() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(300))
        .atMost(Duration.ofMinutes(4));
  }

  /** Logs in, posts, kills the instance that served the page, and posts again. */
  void outliveAnInstance(String password, IntConsumer killOnPort, boolean keepsSession) {
    logIn("user1", password);
    post("Before the crash");
    eventually(() -> assertThat(posts()).containsOnlyOnce("Before the crash"));
    String victim = texts("#instance").get(0);

    killOnPort.accept(Integer.parseInt(victim));

    // The survivor may first have to take the database over.
    eventually(() -> assertThat(texts("#instance, #login")).isNotEmpty());
    assertThat(texts("#user")).isEqualTo(keepsSession ? List.of("user1") : List.of());
    if (!keepsSession) {
      logIn("user1", password);
    }
    assertThat(texts("#instance")).hasSize(1).doesNotContain(victim);
    post("After the crash");
    eventually(() -> assertThat(posts()).startsWith("After the crash", "Before the crash"));
  }

  void signUp(String name, String password) {
    driver.get(site + "signup");
    submit("#signup", name, password);
  }

  void logIn(String name, String password) {
    driver.get(site + "login");
    submit("#login", name, password);
  }

  void post(String text) {
    submit("#compose", text);
  }

  /** Types into a form's fields, presses its button, and waits for the next page. */
  void submit(String form, String... values) {
    List<WebElement> fields = driver.findElements(By.cssSelector(form + " [required]"));
    for (int i = 0; i < values.length; i++) {
      fields.get(i).sendKeys(values[i]);
    }
    run("window.isOldPage = true");
    driver.findElement(By.cssSelector(form + " button")).click();
    patiently()
        .ignoreExceptions()
        .until(() -> run("return !window.isOldPage && document.readyState").equals("complete"));
  }

  /** Loads the home page until it passes. */
  void eventually(ThrowingRunnable check) {
    patiently()
        .untilAsserted(
            () -> {
              driver.get(site);
              check.run();
            });
  }

  List<String> posts() {
    return texts(".post p");
  }

  List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)";
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }

  Object run(String script) {
    return driver.executeScript(script);
  }

  @Override
  public void close() {
    try (chromium) {
      driver.quit();
    }
  }
}
