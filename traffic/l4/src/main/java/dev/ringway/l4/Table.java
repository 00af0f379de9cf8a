package dev.ringway.l4;

import dev.ringway.check.Target;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nftables table of one virtual address and port, and the names that are read back from it. */
record Table(Mode mode, Target vip) {
  /** Changes with anything that an update cannot replace, such as the type or size of a map. */
  static final int FORMAT = 1;

  static final String SERVING = "serving";
  static final String DRAINING = "draining";
  static final String MACS = "macs";
  static final String REQUESTS = "requests";
  static final String REPLIES = "replies";

  private static final Pattern ENDPOINT = Pattern.compile("([0-9a-f:.]+) \\. (\\d+)");

  /** The tables that the address has in any mode. */
  static List<Table> allFor(Target vip) {
    return Stream.of(Mode.values()).map(mode -> new Table(mode, vip)).toList();
  }

  static String stamp(@Nullable Owner owner) {
    return "Ringway format " + FORMAT + (owner == null ? "" : ", " + owner);
  }

  /** Returns the backends in one of the sets, each as {@code ADDRESS:PORT}. */
  Stream<String> endpoints(String set, Machine machine) {
    return elements("set", set, ENDPOINT, machine)
        .map(found -> Target.parse(found.group(1)).orPort(Integer.parseInt(found.group(2))))
        .map(Target::toString);
  }

  Stream<MatchResult> elements(String kind, String name, Pattern element, Machine machine) {
    return element.matcher(machine.run("nft", "list", kind, family(), name(), name)).results();
  }

  /** Succeeds even if the table is gone by then. */
  String removal() {
    return "add table %s\ndelete table %1$s\n".formatted(this);
  }

  private String family() {
    return mode == Mode.DIRECT ? "netdev" : Family.of(vip).keyword;
  }

  private String name() {
    return "ringway_" + vip.host().replaceAll("[.:]", "_") + "_" + vip.port();
  }

  @Override
  public String toString() {
    return family() + " " + name();
  }
}
