package dev.ringway.insight;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a key fit to show: printable ASCII, short, and without what may be a secret. Whoever sees
 * the key of a session can often take the session over.
 */
final class KeyText {
  private static final String MASK = "***";
  private static final int SHOWN_OF_RANDOM = 4;
  private static final int MOST_CHARS = 200;

  /** All after it is hidden. Ringway's own sessions are pinned. */
  private static final Pattern SECRET_WORD =
      Pattern.compile(
          "(?i)(^rw-pinned/|sessions?|sessid|(?<![a-z])(sess|sid|otp)(?![a-z])|tokens?|secrets?|passw(or)?d|api[-_]?keys?|nonce|csrf)[^a-z0-9]?");

  private static final Pattern LONG_WORD = Pattern.compile("[A-Za-z0-9_+/=-]{16,}");

  /** A UUID, or a long mix of letters and digits. */
  private static final Pattern RANDOM =
      Pattern.compile(
          "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
              + "|(?=[A-Za-z]*[0-9])(?=[0-9]*[A-Za-z])[A-Za-z0-9]{16,}");

  /** A name in camel case is made of long pieces, and Base64 of short ones. */
  private static final Pattern PIECE = Pattern.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+");

  private static final Pattern BOTH_CASES = Pattern.compile("(?=.*[a-z]).*[A-Z].*");
  private static final double CHARS_PER_PIECE_OF_NAME = 3.5;

  private KeyText() {}

  static String of(SampledKey key) {
    String text = LONG_WORD.matcher(withoutSecret(key.start())).replaceAll(KeyText::masked);
    StringBuilder shown = new StringBuilder();
    // The end of a key that was cut could be a random word too short to be known for one.
    int end = key.length() > key.start().length() ? text.length() - 20 : text.length();
    int at = 0;
    for (; at < end && shown.length() < MOST_CHARS; at++) {
      char next = text.charAt(at);
      boolean isPlain = next >= ' ' && next <= '~' && next != '\\';
      shown.append(isPlain ? Character.toString(next) : "\\x%02x".formatted((int) next));
    }
    return at < text.length() ? shown + "..." : shown.toString();
  }

  private static String withoutSecret(String key) {
    Matcher word = SECRET_WORD.matcher(key);
    return word.find() && word.end() < key.length() ? key.substring(0, word.end()) + MASK : key;
  }

  private static String masked(MatchResult longWord) {
    String word = RANDOM.matcher(longWord.group()).replaceAll(random -> startOf(random.group()));
    boolean isRandom =
        !word.contains(MASK)
            && BOTH_CASES.matcher(word).matches()
            && PIECE.matcher(word).results().count() * CHARS_PER_PIECE_OF_NAME > word.length();
    return isRandom ? startOf(word) : word;
  }

  private static String startOf(String random) {
    return random.substring(0, SHOWN_OF_RANDOM) + MASK;
  }
}
