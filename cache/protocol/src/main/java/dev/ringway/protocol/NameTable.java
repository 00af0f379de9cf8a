package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds an enum constant by its name as it stands in a request, without making a string. */
final class NameTable<E extends Enum<E>> {
  private final E[] constants;
  private final byte[][] names;
  private final boolean ignoreCase;
  private final int longestName;

  /** Open addressing. A slot holds an ordinal plus one, or 0. */
  private final short[] slots;

  /** Names are the constants' in lower case. */
  NameTable(E[] constants, boolean ignoreCase) {
    this.constants = constants;
    this.ignoreCase = ignoreCase;
    names = new byte[constants.length][];
    slots = new short[Integer.highestOneBit(constants.length) * 8];
    int longest = 0;
    for (int i = 0; i < constants.length; i++) {
      names[i] = constants[i].name().toLowerCase(Locale.ROOT).getBytes(US_ASCII);
      longest = Math.max(longest, names[i].length);
      int slot = firstSlot(names[i], 0, names[i].length);
      while (slots[slot] != 0) {
        slot = nextSlot(slot);
      }
      slots[slot] = (short) (i + 1);
    }
    longestName = longest;
  }

  @Nullable E find(byte[] bytes, int offset, int length) {
    if (length == 0 || length > longestName) {
      return null;
    }
    for (int slot = firstSlot(bytes, offset, length); slots[slot] != 0; slot = nextSlot(slot)) {
      if (matches(names[slots[slot] - 1], bytes, offset, length)) {
        return constants[slots[slot] - 1];
      }
    }
    return null;
  }

  private boolean matches(byte[] name, byte[] bytes, int offset, int length) {
    if (name.length != length) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      byte given = bytes[offset + i];
      if (given != name[i] && !(ignoreCase && name[i] >= 'a' && given == name[i] - 32)) {
        return false;
      }
    }
    return true;
  }

  private int firstSlot(byte[] bytes, int offset, int length) {
    int first = bytes[offset] & 31;
    int middle = bytes[offset + (length >> 1)] & 31;
    int last = bytes[offset + length - 1] & 31;
    return (((length * 31 + first) * 31 + middle) * 31 + last) & (slots.length - 1);
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
