package dev.ringway.protocol;

import java.util.Arrays;
import java.util.function.ObjLongConsumer;

/**
 * A request to memcached. Which fields count depends on the command. A base64 key is shown decoded.
 * A binary request is shown as the command that does the same, with its flags but no words for
 * them.
 */
public final class MemcachedRequest extends Request {
  public static final int MAX_KEY_BYTES = 250;

  private static final int TOKEN_ARGUMENT = 5;

  final MetaFlags meta = new MetaFlags();
  MemcachedCommand command = MemcachedCommand.GET;
  boolean noreply;

  /** Single spaces, CRLF and no {@code noreply}: it can be passed on as it came. */
  boolean tidy;

  int flags;
  long expiry;
  long number;
  int valueOffset;
  int valueLength;
  boolean isTooLarge;
  boolean needsRewording;
  boolean isBinary;

  public MemcachedCommand command() {
    return command;
  }

  /** For a meta command only. */
  public MetaFlags meta() {
    return meta;
  }

  /** The argument at which the flags of a meta command begin. */
  public int firstFlag() {
    return command == MemcachedCommand.MS ? 3 : 2;
  }

  /** The flag that this argument of a meta command gives. */
  public char letter(int argument) {
    return (char) (bytes()[offset(argument)] & 0xff);
  }

  public boolean isBinary() {
    return isBinary;
  }

  /** Whether it is refused for the size of its value. */
  public boolean isTooLarge() {
    return isTooLarge;
  }

  /** Whether its client may be owed something else than the reply to {@link #writeTo}. */
  public boolean needsRewording() {
    return needsRewording;
  }

  /** Whether it asks for the right to fill or refresh its key. */
  public boolean mayWin() {
    return command == MemcachedCommand.MG && (meta.has('N') || meta.has('R'));
  }

  /** Whether it carries a CAS token. */
  public boolean givesToken() {
    return command == MemcachedCommand.CAS
        || (command.isMeta() && (meta.has('C') || meta.has('E')));
  }

  /** Whether it is a meta command whose reply may carry a CAS token. */
  public boolean asksForMetaToken() {
    return command.isMeta() && (meta.has('c') || command == MemcachedCommand.ME);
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
    return command == MemcachedCommand.SET || overwritesOtherwise();
  }

  private boolean overwritesOtherwise() {
    return switch (command) {
      case DELETE, REPLACE -> true;
      case MS -> !meta.has('C') && (meta.mode == 'S' || meta.mode == 'R');
      case MD -> !meta.has('C');
      default -> false;
    };
  }

  @Override
  public boolean isSilent() {
    return noreply;
  }

  /** Writes it as a text or meta command that gets exactly one reply. */
  @Override
  public void writeTo(Output out) {
    if (tidy) {
      out.write(bytes(), start(), end() - start());
    } else {
      writeTo(out, Output::writeUnsigned);
    }
  }

  /** Like {@link #writeTo(Output)}, and leaves each CAS token to the caller. */
  public void writeTo(Output out, ObjLongConsumer<Output> tokens) {
    if (isBinary) {
      MetaLine.writeForBinary(this, out, tokens);
    } else if (command.isMeta()) {
      MetaLine.write(this, out, tokens);
    } else if (command == MemcachedCommand.CAS) {
      writeWords(TOKEN_ARGUMENT, out);
      out.write(' ');
      tokens.accept(out, number);
    } else {
      writeWords(arguments(), out);
    }
    out.endLine();
    if (command.hasValue()) {
      out.write(bytes(), valueOffset, valueLength);
      out.endLine();
    }
  }

  @Override
  public byte[] copyOfWhole() {
    if (!isBinary && !(command.isMeta() && meta.has('b'))) {
      return super.copyOfWhole();
    }
    Output text = new Output();
    writeTo(text);
    return Arrays.copyOf(text.bytes(), text.size());
  }

  /** Writes the key of a meta command as it was sent. */
  public void writeMetaKey(Output out) {
    if (meta.has('b')) {
      MetaKeys.writeBase64(bytes(), offset(1), length(1), out);
    } else {
      writeArgument(1, out);
    }
  }

  /** Writes this flag of a meta command, if it is one that every reply returns. */
  public void echo(int argument, Output out) {
    char flag = letter(argument);
    if (flag == 'O') {
      writeSpaceAndWord(argument, out);
    } else if (flag == 'k') {
      out.write(' ');
      out.write('k');
      writeMetaKey(out);
      if (meta.has('b')) {
        out.write(" b");
      }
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
