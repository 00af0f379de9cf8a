package dev.ringway.node;

import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;
import dev.ringway.store.Listing;
import dev.ringway.store.ValueType;
import dev.ringway.transport.Connection;
import java.time.Duration;
import java.util.HexFormat;

/**
 * One reply to {@code lru_crawler metadump}: a scan that is sent a piece at a time, each only once
 * the client has taken most of the one before. Nothing is locked in between.
 */
final class Metadump {
  private static final int KEYS_PER_PIECE = 1500;

  /** Through the timer, since a task that queues itself again would keep the loop from reading. */
  private static final Duration BETWEEN_PIECES = Duration.ofNanos(100_000);

  private static final Duration WHILE_BACKED_UP = Duration.ofMillis(5);
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private final Keyspace keys;
  private final Client client;

  /** The thread's own, which is empty between batches. */
  private final Output out;

  private long position;

  private Metadump(Keyspace keys, Client client, Output out) {
    this.keys = keys;
    this.client = client;
    this.out = out;
  }

  static void begin(MemcachedRequest request, Keyspace keys, Client client, Output out) {
    if (request.arguments() != 3 || !request.is(1, "METADUMP")) {
      out.writeLine("ERROR");
    } else if (!request.is(2, "ALL") && !request.is(2, "HASH")) {
      out.writeLine("BADCLASS invalid class id");
    } else {
      keys.locks().guard().check();
      client.answerLater(new Metadump(keys, client, out)::goOn);
    }
  }

  private void goOn() {
    Connection connection = client.connection();
    if (connection.isClosing()) {
      return;
    }
    if (connection.backlog() > 0) {
      connection.loop().after(WHILE_BACKED_UP, this::goOn);
      return;
    }
    try {
      sendPiece();
    } catch (RuntimeException | OutOfMemoryError fault) {
      out.clear();
      connection.failed(fault);
    }
  }

  private void sendPiece() {
    Listing listing = keys.scan(0, position, KEYS_PER_PIECE);
    listing.entries().stream()
        .filter(entry -> entry.type() == ValueType.STRING)
        .forEach(this::writeLine);
    position = listing.next();
    if (position == 0) {
      Status.END.writeTo(out);
      client.send(out);
      client.answered();
    } else {
      client.send(out);
      client.connection().loop().after(BETWEEN_PIECES, this::goOn);
    }
  }

  /** The store keeps no time of last access and has no size classes. */
  private void writeLine(Listing.Entry entry) {
    out.write("key=");
    for (byte letter : entry.key()) {
      writeUrlEncoded(letter);
    }
    writeField(" exp=", MemcachedExpiry.unixSeconds(entry.expiresAt()));
    writeField(" la=", keys.now() / 1000);
    out.write(" cas=");
    out.writeUnsigned(keys.tokenOf(entry.version()));
    writeField(entry.used() ? " fetch=yes cls=1 size=" : " fetch=no cls=1 size=", entry.bytes());
    out.write('\n');
  }

  private void writeField(String label, long number) {
    out.write(label);
    out.writeDecimal(number);
  }

  private void writeUrlEncoded(byte letter) {
    if (letter > 0 && (Character.isLetterOrDigit(letter) || "-._~".indexOf(letter) >= 0)) {
      out.write((char) letter);
    } else {
      out.write('%');
      out.write(HEX.toHighHexDigit(letter));
      out.write(HEX.toLowHexDigit(letter));
    }
  }
}
