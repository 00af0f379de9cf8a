package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.protocol.Request;
import java.util.List;

/**
 * A request that no longer depends on its client's state, and so can go on later.
 *
 * @param requests all that will run: the request itself, or the commands of its transaction
 * @param call takes the failure, if the errand is not to run after all
 */
record Errand(List<? extends Request> requests, Lane lane, Call call, Runnable send) {
  void run() {
    call.guard(send);
  }
}
