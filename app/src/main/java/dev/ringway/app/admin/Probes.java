package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import java.util.List;

/** The paths for an orchestrator or a load balancer. */
public record Probes(Liveness liveness, Readiness readiness) {
  // Constants, so that the first probe does not wait for the JSON library to load.
  private static final Content LIVE = Content.json(HTTP_OK, "{\"live\":true}\n");
  private static final Content STUCK = Content.json(HTTP_UNAVAILABLE, "{\"live\":false}\n");
  private static final Content READY = Content.json(HTTP_OK, "{\"ready\":true,\"notReady\":[]}\n");

  record NotReady(boolean ready, List<String> notReady) {}

  public static Probes create() {
    Probes probes = new Probes(new Liveness(System::nanoTime), new Readiness());
    probes.readiness.require(probes.liveness::holds, "a thread that serves clients is stuck");
    return probes;
  }

  public void addTo(Routes routes) {
    routes.get("/health/live", Access.PUBLIC, request -> liveness.holds() ? LIVE : STUCK);
    routes.get("/health/ready", Access.PUBLIC, request -> ready());
  }

  private Content ready() {
    List<String> objections = readiness.objections();
    return objections.isEmpty()
        ? READY
        : Content.json(HTTP_UNAVAILABLE, Json.write(new NotReady(false, objections)));
  }
}
