package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.bytes;
import static dev.ringway.fuzz.Oracles.requireSame;

import dev.ringway.node.EmbeddedNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern, a space and a key. It matches if trying every way to match it says so. */
final class GlobCheck {
  private static final Pattern INPUT = Pattern.compile("(?s)([^ ]{0,40}) (.{0,40})");
  private static final Pattern STEP =
      Pattern.compile("(?s)\\[(\\^?+)((?:\\\\.|[^\\]]-.|[^\\]])*+)]?|\\\\?(.)");
  private static final Pattern MEMBER = Pattern.compile("(?s)\\\\(.)|(.)-(.)|(.)");

  private GlobCheck() {}

  static void verify(byte[] input) {
    Matcher parts = INPUT.matcher(Oracles.text(input));
    if (parts.matches()) {
      requireSame(
          matchesAnyWay(parts.group(1), parts.group(2)),
          EmbeddedNode.matches(bytes(parts.group(1)), bytes(parts.group(2))),
          "a pattern matches as in Redis");
    }
  }

  private static boolean matchesAnyWay(String glob, String key) {
    // Bit n: the steps so far can take the first n bytes.
    long reached = 1;
    for (Matcher step = STEP.matcher(glob); step.find(); ) {
      boolean isStar = step.group().equals("*");
      long next = isStar ? -Long.lowestOneBit(reached) : 0;
      for (int at = 0; !isStar && at < key.length(); at++) {
        next |= takes(step, key.charAt(at)) ? (reached & (1L << at)) << 1 : 0;
      }
      reached = next;
    }
    return ((reached >> key.length()) & 1) != 0;
  }

  private static boolean takes(Matcher step, char letter) {
    if (step.group(3) != null) {
      return step.group().equals("?") || step.group(3).charAt(0) == letter;
    }
    boolean isListed = false;
    for (Matcher member = MEMBER.matcher(step.group(2)); member.find(); ) {
      char last = member.group().charAt(member.group().length() - 1);
      char first = member.group(2) == null ? last : member.group(2).charAt(0);
      isListed |= letter >= Math.min(first, last) && letter <= Math.max(first, last);
    }
    return isListed == step.group(1).isEmpty();
  }
}
