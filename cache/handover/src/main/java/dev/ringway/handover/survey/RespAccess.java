package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.pool.ConnectionNames;
import dev.ringway.pool.Marker;
import dev.ringway.protocol.Figures;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import dev.ringway.protocol.RespReader;
import dev.ringway.ring.Server;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Redis, Valkey or a Ringway node. */
final class RespAccess implements ServerAccess {
  private static final Pattern DATABASE = Pattern.compile("db[0-9]{1,9}");
  private static final String FIRST_CURSOR = "0";

  /** Clients wait at the server for as long as a page takes. */
  private static final String PAGE_KEYS = "250";

  private final Server server;
  private final Survey survey;
  private RespLink link;

  RespAccess(Server server, Survey survey) {
    this.server = server;
    this.survey = survey;
    link = new RespLink(server, survey.pool(), survey.loop());
  }

  /** Returns the connection, or a new one if it has ended, as by the server's idle timeout. */
  RespLink link() {
    if (link.hasEnded()) {
      link = new RespLink(server, survey.pool(), survey.loop());
    }
    return link;
  }

  /** The pool's own database and, if that is 0, each other with keys that no other pool has. */
  List<Integer> databases() {
    int own = survey.pool().database();
    if (own != 0) {
      return List.of(own);
    }
    Stream<Integer> inUse =
        link().info().all().keySet().stream()
            .filter(DATABASE.asMatchPredicate())
            .map(name -> Integer.valueOf(name.substring(2)));
    return Stream.concat(Stream.of(own), inUse)
        .distinct()
        .sorted()
        .filter(database -> !isOfAnotherPool(database))
        .toList();
  }

  boolean isOfAnotherPool(int database) {
    if (database == survey.pool().database()) {
      return false;
    }
    // This pool writes placeholders only in its own database.
    Occupant occupant = occupantOf(database);
    return occupant instanceof Occupant.AnotherRing || occupant instanceof Occupant.Placeholder;
  }

  Occupant occupantOf(int database) {
    return Occupant.of(RespLink.textOf(in(database).call("GET", Marker.KEY)), survey.cluster());
  }

  RespLink in(int database) {
    RespLink selected = link();
    selected.select(database);
    return selected;
  }

  @Override
  public long countKeys() {
    long keys = 0;
    for (int database : databases()) {
      RespLink selected = in(database);
      long all = selected.call("DBSIZE").integer();
      keys += Math.max(0, all - selected.call("EXISTS", Marker.KEY).integer());
    }
    return keys;
  }

  @Override
  public void listKeys(KeyVisitor visitor) {
    String run = link().run();
    try {
      for (int database : databases()) {
        scan(database, run, visitor);
      }
    } catch (RuntimeException failure) {
      // A page may still be on its way.
      link.close();
      throw failure instanceof ReplyScanner.Malformed ? RespLink.notResp() : failure;
    }
  }

  private void scan(int database, String run, KeyVisitor visitor) {
    String cursor = FIRST_CURSOR;
    askForPage(database, run, cursor);
    do {
      Reply page = readPage(database, run, cursor);
      RespReader reader = new RespReader(page);
      reader.array();
      reader.nextBulk();
      cursor = new String(page.bytes(), reader.offset(), reader.length(), US_ASCII);
      if (!cursor.equals(FIRST_CURSOR)) {
        sendScan(cursor);
      }
      for (int left = reader.array(); left > 0; left--) {
        Waits.checkInterrupt();
        reader.nextBulk();
        if (!Marker.isKey(page.bytes(), reader.offset(), reader.length())) {
          visitor.visit(database, page.bytes(), reader.offset(), reader.length());
        }
      }
    } while (!cursor.equals(FIRST_CURSOR));
  }

  private Reply readPage(int database, String run, String cursor) {
    Reply page;
    try {
      page = link.read();
    } catch (AccessException failure) {
      if (!link.wasClosedByServer()) {
        throw failure;
      }
      askForPage(database, run, cursor);
      page = link.read();
    }
    return RespLink.accepted("SCAN", page);
  }

  private void askForPage(int database, String run, String cursor) {
    if (!in(database).run().equals(run)) {
      throw new AccessException("it restarted while its keys were being listed");
    }
    sendScan(cursor);
  }

  private void sendScan(String cursor) {
    link.send("SCAN", cursor, "COUNT", PAGE_KEYS);
  }

  @Override
  public void cutOff(long epoch) {
    RespLink open = link();
    for (String line : RespLink.textOf(open.call("CLIENT", "LIST")).lines().toList()) {
      Figures client = Figures.ofClient(line);
      if (ConnectionNames.PARTY.isBefore(client.text("name"), survey.cluster(), epoch)) {
        open.call("CLIENT", "KILL", "ID", client.text("id"));
      }
    }
  }

  @Override
  public void empty() {
    for (int database : databases()) {
      RespLink selected = in(database);
      if (selected.ask("FLUSHDB", "ASYNC").isError()) {
        selected.call("FLUSHDB");
      }
    }
  }

  @Override
  public void close() {
    link.close();
  }
}
