package dev.ringway.protocol;

/** A request in memcached's text protocol. Which fields count depends on the command. */
public final class MemcachedRequest extends Request {
  public static final int MAX_KEY_BYTES = 250;

  MemcachedCommand command = MemcachedCommand.GET;
  boolean noreply;

  /** Single spaces, CRLF and no {@code noreply}: it can be passed on as it came. */
  boolean tidy;

  int flags;
  long expiry;
  long number;
  int valueOffset;
  int valueLength;

  public MemcachedCommand command() {
    return command;
  }

  public int flags() {
    return flags;
  }

  /** As sent: 0 for never, seconds from now up to 30 days, and above that a Unix time. */
  public long expiry() {
    return expiry;
  }

  /** The token of {@code cas}, or the amount of {@code incr} and {@code decr}; unsigned. */
  public long number() {
    return number;
  }

  public int valueOffset() {
    return valueOffset;
  }

  public int valueLength() {
    return valueLength;
  }

  @Override
  public Routing routing() {
    return command.routing;
  }

  @Override
  public boolean isPlainGet() {
    return command == MemcachedCommand.GET;
  }

  @Override
  public boolean overwrites() {
    return command == MemcachedCommand.SET
        || command == MemcachedCommand.DELETE
        || command == MemcachedCommand.REPLACE;
  }

  @Override
  public boolean isSilent() {
    return noreply;
  }

  @Override
  public void writeTo(Output out) {
    if (tidy) {
      out.write(bytes(), start(), end() - start());
      return;
    }
    writeWords(arguments(), out);
    out.endLine();
    if (command.hasValue()) {
      out.write(bytes(), valueOffset, valueLength);
      out.endLine();
    }
  }

  /** Writes the first {@code count} arguments with a space between them. */
  public void writeWords(int count, Output out) {
    writeArgument(0, out);
    for (int argument = 1; argument < count; argument++) {
      writeSpaceAndWord(argument, out);
    }
  }
}
