package dev.ringway.edge.server;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Address;
import dev.ringway.transport.EmbeddedLoop;
import dev.ringway.transport.EmbeddedSocket;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.util.List;
import java.util.function.Consumer;

/** The clients' side of an edge, without sockets. */
public final class EmbeddedEdge {
  private static final HttpServer SERVER = serverWithoutListener();

  private EmbeddedEdge() {}

  private static HttpServer serverWithoutListener() {
    try (EventLoops loops = EventLoops.start("unused", 1);
        HttpServer server =
            new HttpServer(
                ListenSettings.on(Address.loopback(0)),
                loops,
                List.of(new Watch(loops.loops().get(0))),
                new HeadBudget(Long.MAX_VALUE),
                serviceOf((request, response) -> {}, line -> {}))) {
      return server;
    }
  }

  public static EmbeddedSocket connect(EmbeddedLoop loop, Handler handler, Consumer<String> log) {
    SERVER.serve(serviceOf(handler, log));
    return loop.open(new Entrance(SERVER, new Watch(loop.loop())));
  }

  private static Service serviceOf(Handler handler, Consumer<String> log) {
    return new Service(
        handler, false, null, ClientLimits.DEFAULT, client -> false, null, new AccessLog(log));
  }
}
