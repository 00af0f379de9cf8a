package dev.ringway.node;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * A pattern as Redis reads it, with {@code * ? [a-z] [^a]} and backslash. A match takes at most the
 * key's length times the pattern's.
 */
final class Glob implements Predicate<byte[]> {
  private static final int MAX_BYTES = 1024;
  private static final int BYTE_VALUES = 256;

  /** The bytes that each step takes one of. */
  private final List<BitSet> steps = new ArrayList<>();

  /** The steps that a star stands before. */
  private final BitSet stars = new BitSet();

  Glob(byte[] pattern) {
    if (pattern.length > MAX_BYTES) {
      throw new RespError("-ERR the pattern is longer than " + MAX_BYTES + " bytes; shorten it");
    }
    int at = 0;
    while (at < pattern.length) {
      if (pattern[at] == '*') {
        stars.set(steps.size());
        at++;
      } else {
        BitSet step = new BitSet(BYTE_VALUES);
        at = readStep(pattern, at, step);
        steps.add(step);
      }
    }
  }

  /** Only the latest star is ever tried again: it can take whatever an earlier one could. */
  @Override
  public boolean test(byte[] key) {
    int step = 0;
    int at = 0;
    int starStep = -1;
    int starEnd = 0;
    while (at < key.length) {
      if (step > starStep && stars.get(step)) {
        starStep = step;
        starEnd = at;
      }
      if (step < steps.size() && steps.get(step).get(key[at] & 0xff)) {
        step++;
        at++;
      } else if (starStep < 0) {
        return false;
      } else {
        step = starStep;
        at = ++starEnd;
      }
    }
    return step == steps.size();
  }

  // Each of the following adds to the step, and returns the index after what it read.

  private static int readStep(byte[] pattern, int at, BitSet step) {
    if (pattern[at] == '?') {
      step.set(0, BYTE_VALUES);
      return at + 1;
    }
    return pattern[at] == '[' ? readClass(pattern, at + 1, step) : readByte(pattern, at, step);
  }

  private static int readClass(byte[] pattern, int from, BitSet step) {
    boolean negated = from < pattern.length && pattern[from] == '^';
    int at = negated ? from + 1 : from;
    while (at < pattern.length && pattern[at] != ']') {
      if (pattern[at] != '\\' && at + 2 < pattern.length && pattern[at + 1] == '-') {
        int one = pattern[at] & 0xff;
        int other = pattern[at + 2] & 0xff;
        step.set(Math.min(one, other), Math.max(one, other) + 1);
        at += 3;
      } else {
        at = readByte(pattern, at, step);
      }
    }
    if (negated) {
      step.flip(0, BYTE_VALUES);
    }
    return at + 1;
  }

  private static int readByte(byte[] pattern, int at, BitSet step) {
    int literal = pattern[at] == '\\' && at + 1 < pattern.length ? at + 1 : at;
    step.set(pattern[literal] & 0xff);
    return literal + 1;
  }
}
