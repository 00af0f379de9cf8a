package dev.ringway.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** docs/clients.md names the versions that run here. */
class VersionsTest {
  private static final Path MODULE = Checkout.root().resolve("client-matrix");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Jedis | pom.xml | >jedis</artifactId> <version>@<
          Lettuce | pom.xml | >lettuce-core</artifactId> <version>@.RELEASE<
          spymemcached | pom.xml | >spymemcached</artifactId> <version>@<
          xmemcached | pom.xml | >xmemcached</artifactId> <version>@<
          folsom | pom.xml | >folsom</artifactId> <version>@<
          Spring Data Redis | pom.xml | >spring-data-redis</artifactId> <version>@<
          Spring Session | pom.xml | >spring-session-data-redis</artifactId> <version>@<
          redis-py | src/test/python/environment.yml | - redis-py=@
          pymemcache | src/test/python/environment.yml | - pymemcache=@
          node-redis | src/test/node/package.json | "redis": "@"
          ioredis | src/test/node/package.json | "ioredis": "@"
          """)
  void pinnedVersionIsInTheTable(String client, String file, String pin) throws IOException {
    assertThat(Files.readString(MODULE.resolve(file)).replaceAll("\\s+", " "))
        .contains(pin.replace("@", documented(client)));
  }

  @ParameterizedTest
  @CsvSource({
    "PHP's memcached, php-memcached",
    "redis-cli, redis-tools",
    "redis-benchmark, redis-tools",
    "memcstat, libmemcached-tools",
    "redis_exporter, prometheus-redis-exporter"
  })
  void debiansVersionIsInTheTable(String client, String debianPackage) throws IOException {
    Path release = Path.of("/etc/debian_version");
    assumeTrue(
        Files.exists(release) && Files.readString(release).startsWith("12."),
        "the table has Debian 12's versions");
    var query =
        new ProcessBuilder("dpkg-query", "-W", "-f=${source:Upstream-Version}", debianPackage);
    Libraries.require(debianPackage, query);
    assertThat(Finished.run(query).out()).startsWith(documented(client));
  }

  private static String documented(String client) throws IOException {
    return Files.readAllLines(Checkout.root().resolve("docs/clients.md")).stream()
        .filter(line -> line.startsWith("| " + client + " |"))
        .map(row -> row.split("\\|", -1)[2].strip())
        .findFirst()
        .orElseThrow();
  }
}
