package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.bytes;
import static dev.ringway.fuzz.Oracles.onePiece;
import static dev.ringway.fuzz.Oracles.require;
import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.text;

import dev.ringway.node.EmbeddedNode;
import dev.ringway.protocol.Protocol;
import dev.ringway.transport.EmbeddedSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;

/** The commands of a node, with their arguments. */
final class NodeChecks {
  static final List<Check> ALL =
      List.of(
          new Check("memcached commands", input -> converse(Protocol.MEMCACHED, input)),
          new Check("RESP commands", input -> converse(Protocol.RESP, input)),
          new Check("DUMP payloads", NodeChecks::payload),
          new Check("globs", GlobCheck::verify));

  private static final EmbeddedNode DIRECT = new EmbeddedNode();
  private static final EmbeddedNode ROUTED = new EmbeddedNode();

  private NodeChecks() {}

  /**
   * A node that gets the input in pieces answers like one that gets it as a router passes it on.
   */
  private static void converse(Protocol protocol, byte[] input) {
    EmbeddedNode.restart(DIRECT, ROUTED);
    String direct = DIRECT.ask(DIRECT.connect(protocol), text(input), Oracles.pieces(input));
    PassingOn router = new PassingOn(ROUTED, protocol);
    String routed = router.ask(input);
    if (router.isRepeatable()) {
      requireSame(direct, routed, "a router changes no reply");
    }
  }

  /**
   * The input lacks only its checksum. What RESTORE takes, DUMP gives back and commands can read.
   */
  private static void payload(byte[] input) {
    CRC32C crc = new CRC32C();
    crc.update(input);
    String payload =
        bulk(text(input) + text(ByteBuffer.allocate(4).putInt((int) crc.getValue()).array()));
    EmbeddedNode.restart(DIRECT, ROUTED);
    EmbeddedSocket client = DIRECT.connect(Protocol.RESP);
    String restore = "*4\r\n" + bulk("RESTORE") + bulk("k") + bulk("0") + payload;
    boolean isTaken = ask(client, restore).equals("+OK\r\n");
    requireSame(isTaken ? payload : "$-1\r\n", ask(client, "DUMP k\n"), "DUMP undoes RESTORE");
    if (ask(client, "TYPE k\n").equals("+hash\r\n")) {
      int fields = Integer.parseInt(ask(client, "HLEN k\n").substring(1).strip());
      String all = ask(client, "HGETALL k\n");
      require(fields > 0, "a hash has a field");
      requireSame(
          2 * fields,
          PassingOn.onlyReplyIn(Protocol.RESP, bytes(all)).elements(),
          "each field has a value");
      String absent = "n".repeat(EmbeddedNode.MAX_VALUE_BYTES);
      ask(client, "HSET k " + absent + " v\nHDEL k " + absent + "\n");
      requireSame(all, ask(client, "HGETALL k\n"), "a refused write changes nothing");
    }
  }

  private static String ask(EmbeddedSocket client, String requests) {
    String replies = DIRECT.ask(client, requests, onePiece());
    require(!client.hasEnded(), "the connection stays open");
    return replies;
  }

  private static String bulk(String text) {
    return "$" + text.length() + "\r\n" + text + "\r\n";
  }
}
