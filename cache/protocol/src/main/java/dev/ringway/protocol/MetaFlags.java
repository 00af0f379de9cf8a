package dev.ringway.protocol;

/** The flags of a meta command. A number counts only if its flag was given, or has a default. */
public final class MetaFlags {
  /** One bit for each letter. */
  long given;

  int clientFlags;
  long expiry;
  long firstExpiry;
  long recacheExpiry;
  long token;
  long newToken;
  long amount;
  long firstCount;
  char mode;

  MetaFlags() {}

  public boolean has(char flag) {
    return (given & bit(flag)) != 0;
  }

  /** {@code F}, or 0. */
  public int clientFlags() {
    return clientFlags;
  }

  /** {@code T}, or 0. Like the other expiries, as in {@link MemcachedRequest#expiry}. */
  public long expiry() {
    return expiry;
  }

  /** {@code N}: the expiry of an item that is created because there was none. */
  public long firstExpiry() {
    return firstExpiry;
  }

  /** {@code R}: an item that expires before this is due to be loaded again. */
  public long recacheExpiry() {
    return recacheExpiry;
  }

  /** {@code C}, or 0. */
  public long token() {
    return token;
  }

  /** {@code E}: the token that a written item gets. */
  public long newToken() {
    return newToken;
  }

  /** {@code D}, or 1. */
  public long amount() {
    return amount;
  }

  /** {@code J}, or 0. */
  public long firstCount() {
    return firstCount;
  }

  /** The letter after {@code M}, or {@code S}. */
  public char mode() {
    return mode;
  }

  public boolean countsDown() {
    return mode == 'D' || mode == '-';
  }

  void clear() {
    given = 0;
    clientFlags = 0;
    expiry = 0;
    token = 0;
    amount = 1;
    firstCount = 0;
    mode = 'S';
  }

  void add(char flag) {
    given |= bit(flag);
  }

  void addAll(long bits) {
    given |= bits;
  }

  /** For a letter from A to z. */
  static long bit(char flag) {
    return 1L << (flag - 'A');
  }

  static long bits(String flags) {
    return flags.chars().mapToLong(flag -> bit((char) flag)).sum();
  }
}
