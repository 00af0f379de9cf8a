package dev.ringway.router;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SlowStartTest {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void serverThatIsSlowToGreetGetsThePoolsWholeTimeout() {
    RealServer redis = rig.own(RealServer.redis());
    redis.pause();
    PoolSettings settings =
        Rig.pool(List.of(redis.port()), PoolSettings.Data.STORE, Rig.PATIENT, null, 0);
    Pool pool = new Pool(settings);
    int port = Ports.free();
    Route route =
        new Route(settings, Map.of(Protocol.RESP, ListenSettings.on(Address.loopback(port))));
    rig.own(Router.start(List.of(route), same -> pool, rig.own(EventLoops.start("slow", 1))));
    Wire client = rig.connect(port);

    client.send(Wire.resp("INCR", "n"));
    await().until(() -> pool.health(settings.servers().get(0)).isDown());
    redis.resume();

    assertThat(client.readResp()).isEqualTo(":1\r\n");
  }
}
