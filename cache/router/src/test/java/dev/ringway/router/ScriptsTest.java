package dev.ringway.router;

import static dev.ringway.testkit.Wire.resp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScriptsTest {
  private static final String SCRIPT = "return 1";
  private static final String SHA = "e0e1f9fabfc9d4800c877a703b823ac0578ff8db";

  @RegisterExtension final Rig rig = new Rig();
  private List<RealServer> servers;
  private Wire client;

  @BeforeEach
  void start() {
    servers = rig.three(RealServer::redis);
    client = rig.connect(rig.router(Protocol.RESP, Rig.ports(servers)));
  }

  @Test
  void loadReachesEveryServerBeforeThePipelineGoesOn() {
    assertThat(client.call("EVALSHA", SHA, "1", "k")).startsWith("-NOSCRIPT");

    client.send(resp("SCRIPT", "LOAD", SCRIPT));
    IntStream.range(0, 3)
        .forEach(server -> client.send(resp("EVALSHA", SHA, "1", Rig.keyOn(server))));

    assertThat(client.readResp()).contains(SHA);
    assertThat(client.readResp() + client.readResp() + client.readResp())
        .isEqualTo(":1\r\n".repeat(3));
    assertThat(client.call("SCRIPT", "LOAD", "no lua at all")).startsWith("-ERR Error compiling");
    assertThat(client.call("SCRIPT", "KILL")).contains("send it to a server");
  }

  @Test
  void scriptExistsOnlyIfEveryServerHasIt() {
    client.call("SCRIPT", "LOAD", SCRIPT);
    assertThat(client.call("SCRIPT", "EXISTS", "0", SHA)).isEqualTo("*2\r\n:0\r\n:1\r\n");

    rig.connect(servers.get(2).port()).call("SCRIPT", "FLUSH");
    assertThat(client.call("SCRIPT", "EXISTS", SHA)).isEqualTo("*1\r\n:0\r\n");

    assertThat(client.call("script", "flush")).isEqualTo("+OK\r\n");
    assertThat(client.call("EVALSHA", SHA, "1", Rig.keyOn(0))).startsWith("-NOSCRIPT");
  }

  @Test
  void deadServerStopsFunctionsButNotScripts() {
    servers.get(0).kill();

    assertThat(client.call("SCRIPT", "LOAD", SCRIPT)).contains(SHA);
    assertThat(client.call("EVALSHA", SHA, "1", Rig.keyOn(1))).isEqualTo(":1\r\n");
    assertThat(client.call("FUNCTION", "FLUSH")).contains("unavailable");
  }
}
