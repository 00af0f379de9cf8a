package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static dev.ringway.clients.Target.KEYS;
import static org.assertj.core.api.Assertions.assertThat;

import com.spotify.folsom.MemcacheClient;
import com.spotify.folsom.MemcacheClientBuilder;
import com.spotify.folsom.MemcacheStatus;
import java.util.List;
import java.util.concurrent.CompletionStage;

class FolsomTest {
  @OnEveryTarget
  void inText(Target target) {
    exercise(builder(target).connectAscii());
  }

  @OnEveryTarget
  void inBinary(Target target) {
    exercise(builder(target).connectBinary());
  }

  private static MemcacheClientBuilder<String> builder(Target target) {
    return MemcacheClientBuilder.newStringClient().withAddress(HOST, target.memcached());
  }

  private static void exercise(MemcacheClient<String> folsom) {
    try {
      join(folsom.connectFuture());
      var writes = KEYS.stream().map(key -> folsom.set(key, key, 100)).toList();
      assertThat(writes.stream().map(FolsomTest::join)).containsOnly(MemcacheStatus.OK);
      assertThat(join(folsom.get(KEYS))).isEqualTo(KEYS);
      assertThat(join(folsom.get(List.of("none", "key:4", "last"))))
          .containsExactly(null, "key:4", null);
      long token = join(folsom.casGet("key:0")).getCas();
      assertThat(join(folsom.set("key:0", "won", 100, token))).isEqualTo(MemcacheStatus.OK);
      assertThat(join(folsom.set("key:0", "lost", 100, token)))
          .isEqualTo(MemcacheStatus.KEY_EXISTS);
      assertThat(join(folsom.prepend("key:0", "I "))).isEqualTo(MemcacheStatus.OK);
      assertThat(join(folsom.touch("key:0", 200))).isEqualTo(MemcacheStatus.OK);
      assertThat(join(folsom.get("key:0"))).isEqualTo("I won");
      assertThat(join(folsom.delete("key:0"))).isEqualTo(MemcacheStatus.OK);
      assertThat(join(folsom.delete("key:0"))).isEqualTo(MemcacheStatus.KEY_NOT_FOUND);
    } finally {
      folsom.shutdown();
    }
  }

  private static <T> T join(CompletionStage<T> reply) {
    return reply.toCompletableFuture().join();
  }
}
