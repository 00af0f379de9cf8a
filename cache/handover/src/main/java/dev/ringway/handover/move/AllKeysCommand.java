package dev.ringway.handover.move;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.router.HeldRequest;
import java.util.Arrays;
import java.util.List;

/** Passes a flush or a KEYS on while no key is between two servers, where it would escape. */
final class AllKeysCommand {
  private final Handover handover;
  private final HeldRequest request;

  private boolean isSettled;
  private Runnable withdrawal = () -> {};

  AllKeysCommand(Handover handover, HeldRequest request) {
    this.handover = handover;
    this.request = request;
  }

  void submit() {
    Jobs jobs = handover.jobs();
    Lane lane = request.lane();
    List<Destination> servers = Arrays.stream(lane.slotsOfAll()).mapToObj(lane::at).toList();
    Job alone =
        new RoundTrip(jobs, servers, lane.mode().protocol()) {
          @Override
          boolean runsAlone() {
            return true;
          }

          @Override
          void start() {
            if (request.isLate() || servers.stream().anyMatch(Destination::isSilent)) {
              expire();
            }
            settle(request::forward);
            super.start();
          }
        };
    withdrawal = () -> jobs.withdraw(alone);
    jobs.submit(
        alone,
        new Outcome() {
          @Override
          public void succeeded(long bytes) {}

          @Override
          public void failed(String reason) {
            if (!isSettled) {
              // Only a new epoch fails a job that has not started.
              submit();
            }
          }
        });
  }

  void expire() {
    settle(() -> request.fail("a server is silent, so the command did not run; try again"));
    withdrawal.run();
  }

  private void settle(Runnable outcome) {
    if (!isSettled) {
      isSettled = true;
      outcome.run();
    }
  }
}
