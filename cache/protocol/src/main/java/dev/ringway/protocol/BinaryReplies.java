package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Answers one binary request at a time, given how the command that it stands for has ended. */
public final class BinaryReplies {
  private static final int OK = 0x00;
  private static final int NOT_FOUND = 0x01;
  private static final int EXISTS = 0x02;
  private static final int TOO_LARGE = 0x03;
  private static final int INVALID = 0x04;
  private static final int NOT_STORED = 0x05;
  private static final int NOT_A_NUMBER = 0x06;
  private static final int AUTH_FAILURE = 0x20;
  private static final int UNKNOWN_COMMAND = 0x81;
  private static final int OUT_OF_MEMORY = 0x82;
  private static final int INTERNAL_ERROR = 0x84;

  private static final byte[] NOT_FOUND_TEXT = "Not found".getBytes(UTF_8);
  private static final byte[] EXISTS_TEXT = "Data exists for key.".getBytes(UTF_8);
  private static final byte[] NOT_STORED_TEXT = "Not stored.".getBytes(UTF_8);

  private final byte[] key = new byte[MemcachedRequest.MAX_KEY_BYTES];

  /** 0 unless the request asked for its key back. */
  private int keyLength;

  private byte opcode;
  private int opaque;
  private boolean isQuiet;
  private char mode;

  /** Keeps what the reply needs, so the request may be gone by then. */
  public BinaryReplies to(MemcachedRequest request) {
    opcode = request.bytes()[request.start() + Binary.OPCODE_AT];
    opaque = Binary.intAt(request.bytes(), request.start() + Binary.OPAQUE_AT);
    isQuiet = request.meta.has('q');
    mode = request.meta.mode;
    keyLength = request.meta.has('k') ? request.length(1) : 0;
    if (keyLength > 0) {
      System.arraycopy(request.bytes(), request.offset(1), key, 0, keyLength);
    }
    return this;
  }

  /** Writes all of a read's hit but the value, which the caller appends. */
  public void beginItem(int flags, long token, int valueLength, Output out) {
    Binary.writeReplyHeader(opcode, opaque, OK, token, Integer.BYTES, keyLength, valueLength, out);
    Binary.writeInt(flags, out);
    if (keyLength > 0) {
      out.write(key, 0, keyLength);
    }
  }

  public void writeCount(long count, long token, Output out) {
    if (!isQuiet) {
      Binary.writeReplyHeader(opcode, opaque, OK, token, 0, 0, Long.BYTES, out);
      Binary.writeLong(count, out);
    }
  }

  /** Writes a reply that has no item and no count. */
  public void write(MetaCode code, long token, Output out) {
    switch (code) {
      case HD -> {
        if (!isQuiet) {
          Binary.writeReplyHeader(opcode, opaque, OK, token, 0, 0, 0, out);
        }
      }
      case EN -> writeMiss(out);
      case NF -> writeText(NOT_FOUND, NOT_FOUND_TEXT, out);
      case EX -> writeText(EXISTS, EXISTS_TEXT, out);
      case NS -> {
        switch (mode) {
          case 'E' -> write(MetaCode.EX, 0, out);
          case 'R' -> write(MetaCode.NF, 0, out);
          default -> writeText(NOT_STORED, NOT_STORED_TEXT, out);
        }
      }
    }
  }

  private void writeMiss(Output out) {
    if (isQuiet) {
      return;
    }
    if (keyLength == 0) {
      write(MetaCode.NF, 0, out);
    } else {
      Binary.writeReplyHeader(opcode, opaque, NOT_FOUND, 0, 0, keyLength, 0, out);
      out.write(key, 0, keyLength);
    }
  }

  /** Writes what this error line of the text protocol says. */
  public void writeError(String line, Output out) {
    String text = line.substring(line.indexOf(' ') + 1);
    int status = line.startsWith("CLIENT_ERROR") ? INVALID : INTERNAL_ERROR;
    if (line.equals(BinaryParser.UNKNOWN)) {
      status = UNKNOWN_COMMAND;
      text = "Unknown command";
    } else if (line.equals(Memcached.NOT_A_NUMBER)) {
      status = NOT_A_NUMBER;
      text = "Non-numeric server-side value for incr or decr";
    } else if (line.startsWith(Memcached.TOO_LARGE)) {
      status = TOO_LARGE;
    } else if (text.regionMatches(/* ignoreCase= */ true, 0, "out of memory", 0, 13)) {
      status = OUT_OF_MEMORY;
    }
    writeText(status, text.getBytes(UTF_8), out);
  }

  void writeAuthFailure(Output out) {
    writeText(AUTH_FAILURE, "Auth failure.".getBytes(UTF_8), out);
  }

  /** Writes one of the figures, or some text under no name. The last figure is all empty. */
  void writeFigure(String name, String figure, Output out) {
    byte[] nameBytes = name.getBytes(UTF_8);
    byte[] text = figure.getBytes(UTF_8);
    Binary.writeReplyHeader(opcode, opaque, OK, 0, 0, nameBytes.length, text.length, out);
    out.write(nameBytes);
    out.write(text);
  }

  private void writeText(int status, byte[] text, Output out) {
    Binary.writeReplyHeader(opcode, opaque, status, 0, 0, 0, text.length, out);
    out.write(text);
  }
}
