package dev.ringway.protocol;

import java.util.function.ObjLongConsumer;

/** Writes a meta command's line for a shared link. {@link Rewording} makes up for what it drops. */
final class MetaLine {
  private static final long FLAGS_OF_BINARY = MetaFlags.bits("vfcFTNDJMC");

  private MetaLine() {}

  /**
   * Drops {@code q}, so that there is a reply. Drops {@code k} beside a base64 key, since memcached
   * may return that as raw bytes, line ends and all.
   */
  static void write(MemcachedRequest request, Output out, ObjLongConsumer<Output> tokens) {
    MetaFlags meta = request.meta;
    request.writeArgument(0, out);
    out.write(' ');
    request.writeMetaKey(out);
    for (int at = 2; at < request.arguments(); at++) {
      char flag = request.letter(at);
      if (flag == 'C' || flag == 'E') {
        out.write(' ');
        out.write(flag);
        tokens.accept(out, flag == 'C' ? meta.token : meta.newToken);
      } else if (flag != 'q' && !(flag == 'k' && meta.has('b'))) {
        request.writeSpaceAndWord(at, out);
      }
    }
  }

  static void writeForBinary(MemcachedRequest request, Output out, ObjLongConsumer<Output> tokens) {
    if (request.command == MemcachedCommand.FLUSH_ALL) {
      out.write("flush_all ");
      writeExpiry(request.expiry, out);
      return;
    }
    out.write('m');
    out.write(
        switch (request.command) {
          case MG -> 'g';
          case MS -> 's';
          case MD -> 'd';
          default -> 'a';
        });
    out.write(' ');
    boolean inBase64 = MetaKeys.needsBase64(request.bytes(), request.offset(1), request.length(1));
    if (inBase64) {
      MetaKeys.writeBase64(request.bytes(), request.offset(1), request.length(1), out);
    } else {
      request.writeArgument(1, out);
    }
    if (request.command.hasValue()) {
      out.write(' ');
      out.writeUnsigned(request.valueLength);
    }
    for (long left = request.meta.given & FLAGS_OF_BINARY; left != 0; left &= left - 1) {
      writeFlag((char) ('A' + Long.numberOfTrailingZeros(left)), request.meta, out, tokens);
    }
    if (inBase64) {
      out.write(" b");
    }
  }

  private static void writeFlag(
      char flag, MetaFlags meta, Output out, ObjLongConsumer<Output> tokens) {
    int at = out.reserve(2);
    out.bytes()[at] = ' ';
    out.bytes()[at + 1] = (byte) flag;
    switch (flag) {
      case 'F' -> out.writeUnsigned(Integer.toUnsignedLong(meta.clientFlags));
      case 'T' -> writeExpiry(meta.expiry, out);
      case 'N' -> writeExpiry(meta.firstExpiry, out);
      case 'D' -> out.writeUnsigned(meta.amount);
      case 'J' -> out.writeUnsigned(meta.firstCount);
      case 'M' -> out.write(meta.mode);
      case 'C' -> tokens.accept(out, meta.token);
      default -> {}
    }
  }

  /** A binary expiry is unsigned. In text, memcached would read a larger one as long past. */
  private static void writeExpiry(long expiry, Output out) {
    out.writeUnsigned(Math.min(expiry, Integer.MAX_VALUE));
  }
}
