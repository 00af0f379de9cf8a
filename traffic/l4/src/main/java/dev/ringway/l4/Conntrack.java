package dev.ringway.l4;

import dev.ringway.check.Target;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the kernel forget NAT flows, so that their next packet gets a new backend. A UDP flow would
 * otherwise stay with a dead one for as long as its client kept trying.
 */
final class Conntrack {
  static final String PROGRAM = "conntrack";

  private static final Logger LOG = LoggerFactory.getLogger(Conntrack.class);

  private Conntrack() {}

  /** Forgets the UDP flows to one backend, and the connections that it has not answered. */
  static void release(Target vip, Target backend, Machine machine) {
    String flows = " --reply-src %s --reply-port-src %s".formatted(backend.host(), backend.port());
    delete(vip, "udp", flows, machine);
    delete(vip, "tcp", flows + " --state SYN_SENT", machine);
  }

  static void releaseAll(Target vip, Machine machine) {
    delete(vip, "udp", "", machine);
  }

  private static void delete(Target vip, String protocol, String filter, Machine machine) {
    if (Machine.find(PROGRAM).isEmpty()) {
      return;
    }
    List<String> command = new ArrayList<>(List.of(PROGRAM, "--delete", "--proto", protocol));
    String options = "--orig-dst %s --orig-port-dst %s".formatted(vip.host(), vip.port()) + filter;
    command.addAll(List.of(options.split(" ", -1)));
    Machine.Result result = machine.attempt(command.toArray(String[]::new));
    // It also fails when there was nothing to delete.
    if (!result.output().contains("have been deleted")) {
      LOG.warn("Some flows to {} may stay with an old backend: {}", vip, result.firstLine());
    }
  }
}
