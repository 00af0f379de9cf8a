package dev.ringway.fuzz;

import static dev.ringway.fuzz.Oracles.requireSame;
import static dev.ringway.fuzz.Oracles.roundTrip;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.client.EntryCheck;
import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.cluster.SmallFormatCheck;
import dev.ringway.messaging.engine.EnvelopeCheck;
import dev.ringway.messaging.http.QueuedRequest;
import dev.ringway.messaging.http.QueuedResponse;
import dev.ringway.messaging.kafka.ProgressCheck;
import dev.ringway.messaging.rabbitmq.NoticeCheck;
import dev.ringway.pool.MarkerCheck;
import dev.ringway.pool.ServerReplyCheck;
import dev.ringway.replicated.WireCheck;
import dev.ringway.session.store.StoredSession;
import dev.ringway.writebehind.CommandCheck;
import java.util.List;
import java.util.Map;

/** What Ringway stores in servers and brokers, where anybody may have changed it. */
final class FormatChecks {
  private static final byte[] BODY = {'v'};
  private static final Codec<String> COMPRESSED = Codecs.text().compressed();

  static final List<Check> ALL =
      List.of(
          MarkerCheck.CHECK,
          SmallFormatCheck.CHECK,
          EntryCheck.CHECK,
          WireCheck.CHECK,
          CommandCheck.CHECK,
          EnvelopeCheck.CHECK,
          NoticeCheck.CHECK,
          ProgressCheck.CHECK,
          new Check(
              "sessions",
              input -> roundTrip(input, StoredSession::parse, StoredSession::toBytes),
              new StoredSession(1, 2, Map.of("a", BODY)).toBytes()),
          new Check(
              "queued requests",
              FormatChecks::request,
              QueuedRequest.CODEC.encode(
                  new QueuedRequest("a", "/?b", "c", Map.of("d", "e"), BODY))),
          new Check(
              "queued responses",
              input -> roundTrip(input, QueuedResponse.CODEC),
              QueuedResponse.CODEC.encode(QueuedResponse.text(200, "ok"))),
          new Check("compressed text", FormatChecks::text, COMPRESSED.encode("ab".repeat(600))),
          ServerReplyCheck.CHECK);

  private FormatChecks() {}

  private static void request(byte[] input) {
    QueuedRequest read =
        Oracles.orRefused(() -> QueuedRequest.CODEC.decode(input), IllegalArgumentException.class);
    if (read != null) {
      QueuedRequest again = QueuedRequest.CODEC.decode(QueuedRequest.CODEC.encode(read));
      requireSame(read.target() + read.text(), again.target() + again.text(), "it reads the same");
      requireSame(read.headers(), again.headers(), "so do its headers");
    }
  }

  private static void text(byte[] input) {
    roundTrip(input, COMPRESSED);
    String text = new String(input, UTF_8);
    requireSame(text, COMPRESSED.decode(COMPRESSED.encode(text)), "any text comes back");
  }
}
