package dev.ringway.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Chromium;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Chromium, used with the keyboard alone. Controls go by the names that a screen reader gives. */
final class Browser implements AutoCloseable {
  private static final int MOST_TABS = 60;

  private final Chromium chromium = Chromium.start();
  private final RemoteWebDriver driver;

  Browser() {
    Map<String, Object> wanted = new HashMap<>(chromium.capabilities("--window-size=640,480"));
    wanted.put("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
    driver =
        new RemoteWebDriver(
            chromium.driverUrl(), new ImmutableCapabilities(wanted), /* enableTracing= */ false);
  }

  static ConditionFactory patiently() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(500))
        .atMost(Duration.ofMinutes(2));
  }

  void open(String url) {
    driver.get(url);
    run("performance.setResourceTimingBufferSize(100000)");
  }

  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Tabs to the next control of this name. */
  void tabTo(String name) {
    for (int tabs = 0; !focus().equals(name); tabs++) {
      assertThat(tabs).as("tabs to '%s' in:%n%s", name, text("body")).isLessThan(MOST_TABS);
      type(Keys.TAB);
    }
  }

  void press(String name) {
    tabTo(name);
    type(Keys.ENTER);
  }

  String focus() {
    return driver.switchTo().activeElement().getAccessibleName();
  }

  String text(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)";
    return String.join("\n", strings(driver.executeScript(script, selector)));
  }

  void awaitText(String selector, String... parts) {
    patiently().untilAsserted(() -> assertThat(text(selector)).contains(parts));
  }

  /** Returns the URLs that the open page has asked for. */
  List<String> requests() {
    return strings(run("return performance.getEntriesByType('resource').map(e => e.name)"));
  }

  /** Returns the errors and warnings since the last call, among them what the policy blocked. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  Object run(String script) {
    return driver.executeScript(script);
  }

  private static List<String> strings(Object list) {
    return ((List<?>) list).stream().map(String::valueOf).toList();
  }

  @Override
  public void close() {
    try (chromium) {
      driver.quit();
    }
  }
}
