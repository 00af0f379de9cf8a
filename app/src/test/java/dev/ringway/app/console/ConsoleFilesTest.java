package dev.ringway.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.app.admin.AdminPorts;
import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.Routes;
import dev.ringway.testkit.Checkout;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleFilesTest {
  private static AdminServer server;

  @BeforeAll
  static void start() throws IOException {
    Routes routes = new Routes();
    ConsoleFiles.addTo(routes);
    server = new AdminServer(AdminPorts.settings(0), routes);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void thePageMayNotBeFramedOrLoadFromElsewhere() throws IOException {
    assertThat(get("/"))
        .contains("200 OK", "text/html", "nosniff", "<title>Ringway</title>")
        .contains("default-src 'none'", "frame-ancestors 'none'", "trusted-types 'none'")
        .doesNotContain("unsafe-");
  }

  @Test
  void everyFileIsServedAsItIs() throws IOException {
    Path resources = Checkout.root().resolve("app/src/main/resources");
    List<Path> files;
    try (Stream<Path> all = Files.walk(resources.resolve("console"))) {
      files = all.filter(Files::isRegularFile).filter(it -> !it.endsWith("index.html")).toList();
    }

    assertThat(files).isNotEmpty();
    for (Path file : files) {
      assertThat(get("/" + resources.relativize(file))).endsWith(Files.readString(file));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "css",
        "missing.js",
        "../simplelogger.properties",
        "css/../main.js",
        "css/%2e%2e/main.js"
      })
  void nothingElseIsServed(String name) throws IOException {
    assertThat(get("/console/" + name)).contains(" 404 ", "its page is at /");
  }

  private static String get(String target) throws IOException {
    try (Socket socket = new Socket(server.address().host(), server.address().port())) {
      String request = "GET " + target + " HTTP/1.0\r\nHost: localhost\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
