package dev.ringway.protocol;

import static dev.ringway.protocol.MemcachedCommand.FLUSH_ALL;
import static dev.ringway.protocol.MemcachedCommand.MA;
import static dev.ringway.protocol.MemcachedCommand.MD;
import static dev.ringway.protocol.MemcachedCommand.MG;
import static dev.ringway.protocol.MemcachedCommand.MN;
import static dev.ringway.protocol.MemcachedCommand.MS;
import static dev.ringway.protocol.MemcachedCommand.STATS;

import org.jspecify.annotations.Nullable;

/**
 * The commands of memcached's binary protocol, each with the command and flags that do the same.
 */
enum BinaryCommand {
  GET(0x00, 0x09, 0, MG, "vfc", 'S'),
  GETK(0x0c, 0x0d, 0, MG, "vfck", 'S'),
  GAT(0x1d, 0x1e, 4, MG, "vfcT", 'S'),
  GATK(0x23, 0x24, 4, MG, "vfckT", 'S'),
  TOUCH(0x1c, -1, 4, MG, "fcT", 'S'),
  SET(0x01, 0x11, 8, MS, "c", 'S'),
  ADD(0x02, 0x12, 8, MS, "cM", 'E'),
  REPLACE(0x03, 0x13, 8, MS, "cM", 'R'),
  APPEND(0x0e, 0x19, 0, MS, "cM", 'A'),
  PREPEND(0x0f, 0x1a, 0, MS, "cM", 'P'),
  DELETE(0x04, 0x14, 0, MD, "", 'S'),
  INCREMENT(0x05, 0x15, 20, MA, "vcDJM", 'I'),
  DECREMENT(0x06, 0x16, 20, MA, "vcDJM", 'D'),
  FLUSH(0x08, 0x18, 4, FLUSH_ALL, "", 'S'),
  NOOP(0x0a, -1, 0, MN, "", 'S'),
  STAT(0x10, -1, 0, STATS, "", 'S'),
  VERSION(0x0b, -1, 0, MemcachedCommand.VERSION, "", 'S'),
  QUIT(0x07, 0x17, 0, MemcachedCommand.QUIT, "", 'S'),
  // To all but MemcachedLogIn these are a no-op, and so stay with the conversation.
  SASL_MECHANISMS(0x20, -1, 0, MN, "", 'S'),
  SASL_AUTH(0x21, -1, 0, MN, "", 'S'),
  SASL_STEP(0x22, -1, 0, MN, "", 'S');

  private static final @Nullable BinaryCommand[] BY_OPCODE = new BinaryCommand[256];

  static {
    for (BinaryCommand each : values()) {
      BY_OPCODE[each.opcode] = each;
      if (each.quietOpcode >= 0) {
        BY_OPCODE[each.quietOpcode] = each;
      }
    }
  }

  private final int opcode;
  final int quietOpcode;
  final int extrasBytes;
  final MemcachedCommand command;
  final long flags;
  final char mode;

  BinaryCommand(
      int opcode,
      int quietOpcode,
      int extrasBytes,
      MemcachedCommand command,
      String flags,
      char mode) {
    this.opcode = opcode;
    this.quietOpcode = quietOpcode;
    this.extrasBytes = extrasBytes;
    this.command = command;
    this.flags = MetaFlags.bits(flags);
    this.mode = mode;
  }

  boolean isSasl() {
    return opcode >= SASL_MECHANISMS.opcode && opcode <= SASL_STEP.opcode;
  }

  static @Nullable BinaryCommand of(byte opcode) {
    return BY_OPCODE[opcode & 0xff];
  }
}
