package dev.ringway.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Checkout;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the examples of the manual into one method, and runs it against a node. */
@Timeout(120)
class ManualTest {
  private static final Pattern EXAMPLE = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);
  private static final String FRAME =
      """
      import dev.ringway.client.*;
      import dev.ringway.client.codec.*;
      import java.nio.file.Path;
      import java.time.Duration;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.stream.*;

      public class Manual implements Callable<List<Object>> {
        public record User(String name) {}

        static class Database {
          final Map<Long, User> rows = new ConcurrentHashMap<>(Map.of(1L, new User("A"), 42L, new User("B")));
          User findUser(long id) { return rows.get(id); }
          Map<Long, User> findUsers(Set<Long> ids) { return Map.copyOf(rows); }
          void rename(long id, String name) { rows.put(id, new User(name)); }
          void save(long id, User user) { rows.put(id, user); }
          Stream<Long> userIds() { return rows.keySet().stream(); }
        }

        static void inTouch(RingwayClient client) {
          org.awaitility.Awaitility.await().forever().until(() -> client.health().isWhole());
        }

        public List<Object> call() {
          Database database = new Database();
          %s
          try (client) {
            return List.of(users.stats().hits(), users.get(42L).name(), some.size(), visits,
                database.findUser(8).name(), warmUp.warmed(), ready);
          }
        }
      }
      """;
  private static final String NEAR_FRAME =
      """
      import dev.ringway.client.*;
      import dev.ringway.client.codec.*;
      import java.time.Duration;

      public class Manual implements java.util.concurrent.Callable<String> {
        public String call() {
          %s
          try (client; memcached) {
            org.awaitility.Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> {
              names.get(42L);
              prices.get("tea", key -> "3");
              return names.stats().nearHits() > withoutRoundTrip && prices.stats().nearHits() > 0;
            });
            return name;
          }
        }
      }
      """;

  @Test
  void theExamplesDoWhatTheySay(@TempDir Path folder) throws Exception {
    try (Rig rig = new Rig(Rig.Kind.NODES, 1)) {
      String examples =
          examplesIn("java-client.md")
              .replace("127.0.0.1:7101", rig.servers().get(0).address())
              .replace(
                  ".connect();", ".timeout(Duration.ofSeconds(30)).connect(); inTouch(client);");
      assertThat(run(FRAME.replace("%s", examples), folder))
          .isEqualTo(List.of(1L, "new name", 1, 1L, "user8", 3L, true));
    }
  }

  @Test
  void theNearCachesExamplesComeToServeCopies(@TempDir Path folder) throws Exception {
    try (Rig nodes = new Rig(Rig.Kind.NODES, 1);
        Rig memcached = new Rig(Rig.Kind.MEMCACHED, 1)) {
      String examples =
          examplesIn("near-cache.md")
              .replace("127.0.0.1:7101", nodes.servers().get(0).address())
              .replace("127.0.0.1:11211", memcached.servers().get(0).address());
      assertThat(run(NEAR_FRAME.replace("%s", examples), folder)).isEqualTo("user 42");
    }
  }

  private static String examplesIn(String page) throws Exception {
    return EXAMPLE
        .matcher(Files.readString(Checkout.root().resolve("docs").resolve(page)))
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }

  private static Object run(String program, Path folder) throws Exception {
    Path source = Files.writeString(folder.resolve("Manual.java"), program);
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();

    try (URLClassLoader classes =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, ManualTest.class.getClassLoader())) {
      return ((Callable<?>) classes.loadClass("Manual").getConstructor().newInstance()).call();
    }
  }
}
