package dev.ringway.l4;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every table of the kernel at one moment, without the elements of sets and maps. */
record Ruleset(String listing) {
  private static final Pattern FORMAT = Pattern.compile("Ringway format (\\d+)");
  private static final Pattern CLOSED_FORWARDING = Pattern.compile("hook forward .* policy drop");

  /** To list one table, nft would fetch every flow in it, which can take seconds. */
  static Ruleset read(Machine machine) {
    return new Ruleset(machine.run("nft", "--terse", "list", "ruleset"));
  }

  boolean has(Table table) {
    return !textOf(table).isEmpty();
  }

  /** Returns the table's chains, which traffic does not change; empty if there are none. */
  String chainsOf(Table table) {
    String text = textOf(table);
    int start = text.indexOf("\tchain ");
    return start < 0 ? "" : text.substring(start);
  }

  Optional<Owner> ownerOf(Table table) {
    return Owner.in(textOf(table));
  }

  void requireNoRunningOwner(Table table) {
    Owner owner = ownerOf(table).orElse(null);
    if (owner != null && owner.isAnotherThatRuns()) {
      throw new KernelException(
          "process %s already balances %s; stop it first, which does not stop the traffic"
              .formatted(owner.pid(), table.vip()));
    }
  }

  void requireOwnFormat(Table table) {
    Matcher format = FORMAT.matcher(textOf(table));
    if (format.find() && !format.group(1).equals(Integer.toString(Table.FORMAT))) {
      throw new KernelException(
          "another version of Ringway wrote the table %s; run 'ringway l4 --vip %s --remove' first"
              .formatted(table, table.vip()));
    }
  }

  long bytesCounted(Table table, String counter) {
    Matcher count =
        Pattern.compile("counter " + counter + " \\{\\s*packets \\d+ bytes (\\d+)")
            .matcher(textOf(table));
    return count.find() ? Long.parseLong(count.group(1)) : 0;
  }

  boolean dropsForwardedPacketsByDefault() {
    return CLOSED_FORWARDING.matcher(listing).find();
  }

  private String textOf(Table table) {
    int start = listing.indexOf("table " + table + " {");
    int end = start < 0 ? -1 : listing.indexOf("\n}", start);
    return end < 0 ? "" : listing.substring(start, end);
  }
}
