package dev.ringway.app.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches what a user wrote with the words that we know. */
public final class Spelling {
  private static final int LONGEST_WORD = 64;

  private Spelling() {}

  /** Letter case does not matter in a keyword, nor whether its parts are joined by - or _. */
  public static String normalize(String keyword) {
    return keyword.toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** Returns the fix for an unknown word: the nearest known one, or else all of them. */
  public static String suggest(String unknown, Collection<String> known) {
    return nearest(unknown, known)
        .map(nearest -> "did you mean '" + nearest + "'?")
        .orElse("use one of " + String.join(", ", known));
  }

  /** Returns the known word that an unknown one is likely a slip for. */
  public static Optional<String> nearest(String unknown, Collection<String> known) {
    String word = letters(unknown.substring(0, Math.min(unknown.length(), LONGEST_WORD)));
    return known.stream()
        .min(Comparator.comparingInt(candidate -> edits(word, letters(candidate))))
        .filter(nearest -> edits(word, letters(nearest)) <= slipsAllowedIn(nearest));
  }

  /** Two edits would turn anything short into a word of two letters. */
  private static int slipsAllowedIn(String word) {
    return word.length() <= 2 ? 1 : Math.max(2, word.length() / 3);
  }

  /** Finds a pool, whose name may be left out if it is the only one. */
  public static int indexOfPool(@Nullable String name, List<String> pools) {
    if (name == null && pools.size() > 1) {
      throw new IllegalArgumentException(
          "there are several pools; name one of " + String.join(", ", pools));
    }
    if (name != null && !pools.contains(name)) {
      throw new IllegalArgumentException(
          "there is no pool '%s'; %s".formatted(name, suggest(name, pools)));
    }
    return name == null ? 0 : pools.indexOf(name);
  }

  /** Keeps a user's text from breaking a line or steering a terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }

  /** Without separators, fnv1a64 is nearest to fnv1a_64 and does not tie with fnv1_64. */
  private static String letters(String word) {
    return normalize(word).replace("_", "");
  }

  /** The Levenshtein distance. */
  private static int edits(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
        } else {
          int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
          cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
