package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** LCS: the longest common subsequence of two strings. */
final class RespLcs {
  /** The work and memory are the product of the lengths. This is some milliseconds and 16 MiB. */
  private static final int MAX_CELLS = 1 << 22;

  /** Bytes that lie side by side in both strings. */
  private record Match(int inFirst, int inSecond, int length) {}

  private final Keyspace keys;
  private final Output out;
  private final Replies replies;

  RespLcs(Keyspace keys, Output out, Replies replies) {
    this.keys = keys;
    this.out = out;
    this.replies = replies;
  }

  void run(RespRequest request) {
    keys.locks().lockAllKeys();
    byte[] first = valueOf(0);
    byte[] second = valueOf(1);
    boolean lengthOnly = false;
    boolean positions = false;
    boolean withLengths = false;
    long shortest = 0;
    for (int option = 3; option < request.arguments(); option++) {
      if (request.is(option, "LEN")) {
        lengthOnly = true;
      } else if (request.is(option, "IDX")) {
        positions = true;
      } else if (request.is(option, "WITHMATCHLEN")) {
        withLengths = true;
      } else if (request.is(option, "MINMATCHLEN") && option + 1 < request.arguments()) {
        shortest = request.integer(++option);
      } else {
        throw RespError.syntax();
      }
    }
    if (lengthOnly && positions) {
      throw new RespError("-ERR If you want both the length and indexes, please just use IDX.");
    }
    List<Match> matches = matchesFromLast(first, second);
    if (positions) {
      writePositions(matches, shortest, withLengths);
    } else if (lengthOnly) {
      Resp.integer(out, lengthOf(matches));
    } else {
      writeCommonBytes(matches, first);
    }
  }

  private byte[] valueOf(int key) {
    if (keys.findAny(key) && keys.item().type() != ValueType.STRING) {
      throw new RespError("-ERR The specified keys must contain string values");
    }
    Output value = keys.draft();
    keys.markUsed();
    return Arrays.copyOf(value.bytes(), value.size());
  }

  /** Of equally long subsequences, it finds the one that Redis does. */
  private static List<Match> matchesFromLast(byte[] first, byte[] second) {
    int[] longest = longestOfPrefixes(first, second);
    int row = second.length + 1;
    List<Match> matches = new ArrayList<>();
    int i = first.length;
    int j = second.length;
    while (i > 0 && j > 0) {
      int length = 0;
      for (; i > 0 && j > 0 && first[i - 1] == second[j - 1]; i--, j--) {
        length++;
      }
      if (length > 0) {
        matches.add(new Match(i, j, length));
      } else if (longest[(i - 1) * row + j] > longest[i * row + j - 1]) {
        i--;
      } else {
        j--;
      }
    }
    return matches;
  }

  private static int[] longestOfPrefixes(byte[] first, byte[] second) {
    int row = second.length + 1;
    if ((first.length + 1L) * row > MAX_CELLS) {
      throw new RespError(
          "-ERR the lengths of the values multiply to more than %s; compare shorter ones"
              .formatted(MAX_CELLS));
    }
    int[] longest = new int[(first.length + 1) * row];
    for (int i = 1; i <= first.length; i++) {
      for (int j = 1; j <= second.length; j++) {
        int at = i * row + j;
        longest[at] =
            first[i - 1] == second[j - 1]
                ? longest[at - row - 1] + 1
                : Math.max(longest[at - row], longest[at - 1]);
      }
    }
    return longest;
  }

  private static int lengthOf(List<Match> matches) {
    return matches.stream().mapToInt(Match::length).sum();
  }

  private void writeCommonBytes(List<Match> matches, byte[] first) {
    int end = Resp.reserveBulk(out, lengthOf(matches)) + lengthOf(matches);
    for (Match match : matches) {
      end -= match.length;
      System.arraycopy(first, match.inFirst, out.bytes(), end, match.length);
    }
  }

  private void writePositions(List<Match> matches, long shortest, boolean withLengths) {
    List<Match> shown = matches.stream().filter(match -> match.length >= shortest).toList();
    replies.map(2);
    Resp.bulk(out, "matches");
    Resp.array(out, shown.size());
    for (Match match : shown) {
      Resp.array(out, withLengths ? 3 : 2);
      writeRange(match.inFirst, match.length);
      writeRange(match.inSecond, match.length);
      if (withLengths) {
        Resp.integer(out, match.length);
      }
    }
    Resp.bulk(out, "len");
    Resp.integer(out, lengthOf(matches));
  }

  private void writeRange(long from, int length) {
    Resp.array(out, 2);
    Resp.integer(out, from);
    Resp.integer(out, from + length - 1);
  }
}
