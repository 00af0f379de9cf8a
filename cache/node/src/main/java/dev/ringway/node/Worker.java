package dev.ringway.node;

import dev.ringway.protocol.MemcachedConversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.RespConversation;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;

/** What the connections of one thread share, so that a connection itself holds next to nothing. */
final class Worker {
  private final Keyspace keyspace;
  private final Statistics stats;
  private final Batch<MemcachedRequest> memcached;
  private final Batch<RespRequest> resp;

  Worker(Keyspace keyspace, Statistics stats) {
    this.keyspace = keyspace;
    this.stats = stats;
    Output out = new Output();
    memcached =
        new Batch<>(MemcachedRequest::new, new MemcachedCommands(keyspace, out), keyspace, out);
    resp = new Batch<>(RespRequest::new, new RespCommands(keyspace, out), keyspace, out);
  }

  Session memcached(Connection client) {
    return new ClientSession<>(
        client, new MemcachedConversation(stats, keyspace.maxValueBytes()), memcached);
  }

  Session resp(Connection client) {
    return new ClientSession<>(
        client, new RespConversation(stats, null, keyspace.maxValueBytes()), resp);
  }

  Keyspace.Counts counts() {
    return keyspace.counts();
  }
}
