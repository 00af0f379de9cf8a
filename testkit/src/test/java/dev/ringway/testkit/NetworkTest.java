package dev.ringway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NetworkTest {
  @Test
  void hostsTalkAndThenLeaveNothingBehind() throws IOException {
    Host server;
    long pid;
    Disk disk;
    try (Network network = new Network()) {
      server = network.host("server", "192.0.2.1/24");
      pid = server.respond("one", 80).pid();
      Caller caller = new Caller(network.host("client", "192.0.2.2/24"));

      Caller.Answer answer = new Caller.Answer("one", "192.0.2.2");
      assertThat(caller.open("tcp", "192.0.2.1", 80).ask()).isEqualTo(answer);
      assertThat(caller.open("udp", "192.0.2.1", 80).ask()).isEqualTo(answer);
      assertThatThrownBy(() -> caller.open("tcp", "192.0.2.1", 81))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("refused");
      assertThat(namespaces()).contains(server.namespace());

      disk = network.disk("small", 1);
      Path file = disk.path().resolve("file");
      Runnable free = disk.fill();
      assertThatThrownBy(() -> Files.writeString(file, "text")).hasMessageContaining("No space");
      free.run();
      Files.writeString(file, "text");
    }

    assertThat(namespaces()).doesNotContain(server.namespace().replace("server", ""));
    assertThat(disk.path().getParent()).doesNotExist();
    await().until(() -> ProcessHandle.of(pid).isEmpty());
  }

  private static String namespaces() {
    return Finished.run(new ProcessBuilder("" + Programs.require("ip"), "netns", "list")).out();
  }
}
