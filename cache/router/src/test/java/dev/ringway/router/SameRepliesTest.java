package dev.ringway.router;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A node, and a router over three servers, answer as one real server does. */
@ParameterizedClass
@EnumSource(SameRepliesTest.Subject.class)
class SameRepliesTest {
  enum Subject {
    NODE,
    ROUTER_OVER_NODES,
    ROUTER_OVER_REAL_SERVERS;

    int start(Rig rig, Protocol protocol, Supplier<RealServer> kind) {
      return switch (this) {
        case NODE -> rig.node();
        case ROUTER_OVER_NODES -> rig.router(protocol, rig.threeNodes());
        case ROUTER_OVER_REAL_SERVERS -> rig.router(protocol, Rig.ports(rig.three(kind)));
      };
    }
  }

  @RegisterExtension final Rig rig = new Rig();
  @Parameter Subject subject;

  @Test
  void asMemcached() {
    compare(
        Protocol.MEMCACHED,
        RealServer::memcached,
        new RandomCommands(1)::memcached,
        Wire::readMemcached);
  }

  @Test
  void asRedis() {
    compare(Protocol.RESP, RealServer::redis, new RandomCommands(2)::resp, Wire::readResp);
  }

  @Test
  void asRedisInResp3() {
    Iterator<String> requests =
        Stream.concat(
                Stream.of(Wire.resp("HELLO", "3")), Stream.generate(new RandomCommands(3)::resp))
            .iterator();
    compare(
        Protocol.RESP,
        RealServer::redis,
        requests::next,
        server -> server.readResp().replaceFirst("(?s)^%7\r\n\\$6\r\nserver.*", "its greeting"));
  }

  @Test
  void valuesComeBackWholeWhereverABufferEnds() {
    Wire client = connect(Protocol.MEMCACHED, RealServer::memcached);
    for (int kib : List.of(16, 32, 48, 64, 96, 128)) {
      for (int length = kib * 1024 - 100; length <= kib * 1024 + 100; length++) {
        String item = " " + length + "\r\n" + "abcdefg".repeat(length).substring(0, length);
        client.send("set 10byte:key 0 0" + item + "\r\nget 10byte:key\r\n");
        assertThat(client.readMemcached() + client.readMemcached())
            .isEqualTo("STORED\r\nVALUE 10byte:key 0" + item + "\r\nEND\r\n");
      }
    }
  }

  @Test
  void memccapablePassesAllItsTests() {
    String port = Integer.toString(start(Protocol.MEMCACHED, RealServer::memcached));
    String program = Programs.require("memccapable").toString();
    Finished run = Finished.run(new ProcessBuilder(program, "-h", "127.0.0.1", "-p", port));
    assertThat(run.out() + run.err()).contains("All tests passed");
    assertThat(run.out().lines().filter(line -> line.contains("[pass]"))).hasSize(54);
  }

  private void compare(
      Protocol protocol,
      Supplier<RealServer> kind,
      Supplier<String> requests,
      Function<Wire, String> read) {
    Wire real = rig.connect(rig.own(kind.get()).port());
    Wire ours = connect(protocol, kind);
    Random cuts = new Random(3);
    for (int round = 0; round < 100; round++) {
      List<String> pipeline = Stream.generate(requests).limit(1 + cuts.nextInt(200)).toList();
      String all = String.join("", pipeline);
      real.send(all);
      for (int from = 0, to; from < all.length(); from = to) {
        to = Math.min(all.length(), from + 1 + cuts.nextInt(round % 2 == 0 ? 40 : 4000));
        ours.send(all.substring(from, to));
      }
      for (String request : pipeline) {
        assertThat(read.apply(ours)).as(request).isEqualTo(read.apply(real));
      }
    }
  }

  private Wire connect(Protocol protocol, Supplier<RealServer> kind) {
    return rig.connect(start(protocol, kind));
  }

  private int start(Protocol protocol, Supplier<RealServer> kind) {
    return subject.start(rig, protocol, kind);
  }
}
