package dev.ringway.testkit;

import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * ChromeDriver, and the settings for a headless Chromium that reaches only loopback. Closing it
 * kills both. A test brings the client, which keeps Selenium out of every other build:
 *
 * <pre>{@code
 * new RemoteWebDriver(chromium.driverUrl(), new ImmutableCapabilities(chromium.capabilities()))
 * }</pre>
 */
public final class Chromium implements AutoCloseable {
  private final Path browser = Programs.require("chromium");
  private final Path driverProgram = Programs.require("chromedriver");
  private final ScratchFolder folder = ScratchFolder.create();
  private final RealServer driver;

  private Chromium() {
    int port = Ports.free();
    ProcessBuilder command = new ProcessBuilder(driverProgram.toString(), "--port=" + port);
    // Profiles, caches and crash reports all go into the folder.
    for (String variable : List.of("TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")) {
      command.environment().put(variable, folder.path().toString());
    }
    driver = RealServer.start(command, port);
  }

  public static Chromium start() {
    return new Chromium();
  }

  public URL driverUrl() {
    return Unchecked.io(() -> URI.create("http://" + driver.address()).toURL());
  }

  /** Returns what to ask of a new session, with any more flags for the browser. */
  public Map<String, Object> capabilities(String... extraFlags) {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
    if (System.getProperty("user.name").equals("root")) {
      // It does not start as root otherwise.
      flags.add("--no-sandbox");
    }
    flags.addAll(List.of(extraFlags));
    return Map.of(
        "browserName",
        "chrome",
        "goog:chromeOptions",
        Map.of("binary", browser.toString(), "args", flags));
  }

  @Override
  public void close() {
    driver.close();
    folder.close();
  }
}
