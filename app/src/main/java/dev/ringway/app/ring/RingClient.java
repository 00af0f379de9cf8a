package dev.ringway.app.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.admin.Json;
import dev.ringway.app.admin.Order;
import dev.ringway.app.admin.Outcome;
import dev.ringway.app.admin.RingApi.Action;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Spelling;
import dev.ringway.app.input.UserException;
import dev.ringway.insight.Sizing;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The questions and orders about rings, in the admin API's terms. */
record RingClient(AdminClient admin) {
  List<String> pools() {
    try {
      return Json.readAnswer(admin.ask("/pools"), Json.PoolNames.class).pools();
    } catch (IOException | IllegalArgumentException e) {
      throw unreachable(e);
    }
  }

  RingReport report(String pool) throws IOException {
    return Json.readAnswer(reportText(pool), RingReport.class);
  }

  String reportText(String pool) throws IOException {
    return admin.ask("/ring?pool=" + URLEncoder.encode(pool, UTF_8));
  }

  /** Returns null if the router cannot tell, as one of an earlier release cannot. */
  @Nullable Sizing sizing(String pool) {
    try {
      return Json.readAnswer(
          admin.ask("/curve?pool=" + URLEncoder.encode(pool, UTF_8)), Sizing.class);
    } catch (IOException | UserException e) {
      return null;
    }
  }

  Outcome order(Action action, Order order) {
    try {
      String path = "/ring/" + Spelling.normalize(action.name());
      return Json.readAnswer(admin.post(path, order), Outcome.class);
    } catch (IOException e) {
      throw new UserException(
          Failure.TIMED_OUT,
          ("The router at %s did not answer the order, which may or may not have taken effect. See"
                  + " 'ringway ring status'.")
              .formatted(admin.address()));
    }
  }

  UserException unreachable(Exception cause) {
    return admin.unreachable(cause, "'ringway up', or a router with --zookeeper", "router");
  }
}
