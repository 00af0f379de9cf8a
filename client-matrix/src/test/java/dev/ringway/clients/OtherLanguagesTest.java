package dev.ringway.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Libraries;
import dev.ringway.testkit.Programs;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Each script makes its own assertions, and prints "passed" after the last. */
class OtherLanguagesTest {
  private static final Path SOURCES = Checkout.root().resolve("client-matrix/src/test");
  private static final String PYTHON = System.getenv().getOrDefault("RINGWAY_PYTHON", "python3");

  @OnEveryTarget
  void redisPy(Target target) {
    python("redis", "redis_py.py", target.redis(), target.runsScripts());
  }

  @OnEveryTarget
  void pymemcache(Target target) {
    python("pymemcache", "pymemcache_client.py", target.memcached());
  }

  @OnEveryTarget
  void nodeRedis(Target target) {
    node("redis", "node-redis.js", target);
  }

  @OnEveryTarget
  void ioredis(Target target) {
    node("ioredis", "ioredis.js", target);
  }

  @OnEveryTarget
  void phpSessions(Target target) {
    String php = Programs.require("php").toString();
    Libraries.require("PHP's memcached", command("php", php, "--ri", "memcached"));
    run(command("php", php, "sessions.php"), target.memcached());
  }

  private static void python(String module, String script, Object... arguments) {
    String python = PYTHON.contains("/") ? PYTHON : Programs.require(PYTHON).toString();
    String probe = "import importlib.util; assert importlib.util.find_spec('" + module + "')";
    Libraries.require("Python's " + module, command("python", python, "-c", probe));
    run(command("python", python, script), arguments);
  }

  private static void node(String module, String script, Target target) {
    String node = Programs.require("node").toString();
    Libraries.require("npm's " + module, command("node", "test", "-d", "node_modules/" + module));
    run(command("node", node, script), target.redis(), target.runsScripts());
  }

  private static ProcessBuilder command(String language, String... words) {
    return new ProcessBuilder(words).directory(SOURCES.resolve(language).toFile());
  }

  private static void run(ProcessBuilder script, Object... arguments) {
    Stream.of(arguments).map(String::valueOf).forEach(script.command()::add);
    assertThat(Finished.run(script)).isEqualTo(new Finished(0, "passed\n", ""));
  }
}
