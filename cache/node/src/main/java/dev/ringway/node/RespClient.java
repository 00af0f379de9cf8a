package dev.ringway.node;

import dev.ringway.protocol.Allowance;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespHost;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.RespVocabulary;
import dev.ringway.protocol.Statistics;
import dev.ringway.store.Databases;
import dev.ringway.transport.Connection;
import org.jspecify.annotations.Nullable;

/** A RESP client of a node. Confined to its loop. */
final class RespClient extends Client implements RespHost {
  private static final RespVocabulary VOCABULARY = RespVocabulary.ofNode(RespCommands.SERVED);

  /** For a transaction and the watched keys, beyond room for one value of the largest size. */
  private static final int HELD_BYTES = 64 << 20;

  private final RespClients others;
  private final Allowance allowance;
  private final WatchedKeys watched;
  private final Tracking tracking;
  private final RespConversation conversation;

  RespClient(
      Connection connection,
      RespClients others,
      Announcer announcer,
      Statistics stats,
      @Nullable Credentials credentials,
      Keyspace keyspace) {
    super(connection, keyspace.counts());
    int maxValueBytes = keyspace.maxValueBytes();
    this.others = others;
    allowance = others.allowance().part((long) HELD_BYTES + maxValueBytes);
    watched = new WatchedKeys(allowance);
    tracking = new Tracking(this, announcer);
    conversation = new RespConversation(stats, credentials, maxValueBytes, this);
    others.add(connection, conversation);
  }

  RespConversation conversation() {
    return conversation;
  }

  WatchedKeys watched() {
    return watched;
  }

  void closed() {
    conversation.discard();
    tracking.end();
    others.remove(conversation);
  }

  @Override
  void beforeRequests() {
    tracking.catchUp();
  }

  @Override
  public int databases() {
    return Databases.COUNT;
  }

  @Override
  public RespVocabulary vocabulary() {
    return VOCABULARY;
  }

  @Override
  public Allowance allowance() {
    return allowance;
  }

  @Override
  public boolean answerAboutOthers(RespRequest request, Output out) {
    return tracking.answer(request, out) || others.answer(this, request, out);
  }

  @Override
  public void unwatch() {
    watched.clear();
  }

  @Override
  public void reset() {
    tracking.end();
  }
}
