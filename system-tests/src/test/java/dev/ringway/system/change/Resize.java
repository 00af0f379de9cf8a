package dev.ringway.system.change;

import dev.ringway.system.change.RingStatus.Step;
import java.util.List;

/** A change that adds the spare server, or removes one if there is none. */
record Resize(Cluster cluster, boolean grows, String server) {
  /** In keys a second: the first lets a move last a second or two, the other most of a minute. */
  static final int BRISK = 100;

  private static final int CRAWLING = 2;

  static Resize next(Cluster cluster) {
    List<String> members = cluster.members();
    boolean grows = members.size() < cluster.servers().size();
    return new Resize(cluster, grows, grows ? cluster.spare() : members.get(1));
  }

  /** Returns one that can be held in the step. Only a server that gains keys is prepared. */
  static Resize toHoldIn(Step step, Cluster cluster) {
    return step == Step.PREPARE
        ? new Resize(cluster, false, cluster.members().get(1))
        : next(cluster);
  }

  void begin(Router router) {
    begin(router, BRISK);
  }

  /** Begins the change, and returns once the router has seen it in the step. */
  void runInto(Step step, Router router) {
    if (step == Step.PREPARE) {
      // The plan lists the keys too, before the change begins.
      Router leader = cluster.leader();
      cluster.proxy().holdRequestsIf(read -> isListing(read) && leader.status().step() == step);
    }
    begin(router, step == Step.MOVE ? CRAWLING : BRISK);
    router.await("the step " + step, status -> status.step() == step);
    if (step == Step.PREPARE) {
      cluster.proxy().awaitHeld();
    } else if (step == Step.MOVE) {
      cluster.leader().await("some keys moved", status -> status.keysMoved() >= 10);
    }
  }

  /** Undoes what held the change in the step. */
  void letGo(Step step, Router router) {
    cluster.proxy().release();
    if (step == Step.MOVE) {
      router.order("rate", "{\"rate\":%d}".formatted(BRISK));
    }
  }

  void assertDone(Moves moves) {
    if (grows) {
      moves.assertManyAndOnlyTo(server);
    } else {
      moves.assertManyAndOnlyFrom(server);
    }
  }

  private static boolean isListing(String request) {
    return request.contains("SCAN") || request.contains("metadump");
  }

  private void begin(Router router, int rate) {
    long before = router.status().epoch();
    router.order(
        grows ? "add" : "remove", "{\"server\":\"%s\",\"rate\":%d}".formatted(server, rate));
    router.await("the change", status -> status.epoch() > before);
  }
}
