package dev.ringway.handover.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.pool.Backend;
import dev.ringway.pool.Marker;
import dev.ringway.ring.Server;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServerAccessTest {
  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS", "VALKEY"})
  void listsAndCountsEveryKeyButTheMarker(Backend backend) {
    Server server = rig.start(backend);
    List<String> keys = new ArrayList<>(Rig.keys(30_000));
    keys.addAll(List.of("100%+a/b=%41", "%".repeat(250)));
    rig.put(backend, server, keys, "v");
    Rig.mark(backend, rig.wire(server), Rig.ring(Rig.CACHE, server));
    ServerAccess access = rig.open(backend, server);

    assertThat(Rig.list(access)).isEqualTo(Set.copyOf(keys));
    assertThat(access.countKeys()).isEqualTo(keys.size());
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS", "VALKEY"})
  void emptyingTakesWhatCameJustBeforeAndSparesWhatComesJustAfter(Backend backend) {
    Server server = rig.start(backend);
    Wire wire = rig.wire(server);
    ServerAccess access = rig.open(backend, server);
    Rig.mark(backend, wire, Rig.ring(Rig.CACHE, server));
    Rig.put(backend, wire, List.of("before"), "v");

    access.empty();
    Rig.put(backend, wire, List.of("after"), "v");

    assertThat(Rig.list(access)).containsExactly("after");
    assertThat(
            backend == Backend.MEMCACHED
                ? wire.ask("get " + Marker.KEY + "\r\n")
                : wire.call("GET", Marker.KEY))
        .matches("(END|\\$-1)\\s*");
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS"})
  void aVisitorMayEndTheListingAndAnInterruptDoes(Backend backend) {
    Server server = rig.start(backend);
    rig.put(backend, server, Rig.keys(5000), "v");
    ServerAccess access = rig.open(backend, server);

    assertThatThrownBy(
            () ->
                access.listKeys(
                    (database, bytes, offset, length) -> {
                      throw new IllegalStateException("enough");
                    }))
        .hasMessage("enough");
    assertThatThrownBy(
            () ->
                access.listKeys(
                    (database, bytes, offset, length) -> Thread.currentThread().interrupt()))
        .isInstanceOf(AccessException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(Rig.list(access)).hasSize(5000);
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS"})
  void aDeadServerFailsTheCall(Backend backend) {
    RealServer process = rig.process(backend);
    ServerAccess access = rig.open(backend, Rig.at(process.port()));
    process.kill();

    assertThatThrownBy(() -> Rig.list(access)).isInstanceOf(AccessException.class);
  }

  @Test
  void aSilentServerFailsTheCall() {
    RealServer process = rig.process(Backend.REDIS);
    process.pause();
    Pipe pipe =
        rig.keep(new Pipe(Rig.at(process.port()), null, rig.loops.loops().get(0), Waits.PATIENCE));

    assertThatThrownBy(() -> pipe.readMore(Duration.ofSeconds(1)))
        .hasMessage("it was silent for 1 s");
    assertThat(pipe.hasEnded()).isTrue();
  }

  @Test
  void reachesAUnixSocket(@TempDir Path folder) {
    Path socket = folder.resolve("redis.sock");
    Server server = rig.start(Backend.REDIS, "--unixsocket", socket.toString());
    rig.put(Backend.REDIS, server, List.of("key"), "v");

    assertThat(Rig.list(rig.open(Backend.REDIS, new Server(socket.toString(), 0, 1, null))))
        .containsExactly("key");
  }
}
