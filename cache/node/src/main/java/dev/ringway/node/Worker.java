package dev.ringway.node;

import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.MemcachedConversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;
import dev.ringway.transport.Vestibule;
import org.jspecify.annotations.Nullable;

/** What the connections of one thread share, so that a connection itself holds next to nothing. */
final class Worker {
  private final Keyspace keyspace;
  private final Statistics stats;
  private final RespClients respClients;
  private final Announcer announcer;
  private final @Nullable Credentials credentials;
  private final Batch<MemcachedRequest> memcached;
  private final Batch<RespRequest> resp;

  Worker(
      Keyspace keyspace,
      Statistics stats,
      RespClients respClients,
      Announcer announcer,
      @Nullable Credentials credentials) {
    this.credentials = credentials;
    this.keyspace = keyspace;
    this.stats = stats;
    this.respClients = respClients;
    this.announcer = announcer;
    Output out = new Output();
    memcached =
        new Batch<>(MemcachedRequest::new, new MemcachedCommands(keyspace, out), keyspace, out);
    resp = new Batch<>(RespRequest::new, new RespCommands(keyspace, out), keyspace, out);
  }

  Session memcached(Connection connection) {
    MemcachedConversation conversation =
        new MemcachedConversation(stats, credentials, keyspace.maxValueBytes());
    return guarded(
        new ClientSession<>(
            new Client(connection, keyspace.counts()), conversation, memcached, () -> {}));
  }

  Session resp(Connection connection) {
    RespClient client =
        new RespClient(connection, respClients, announcer, stats, credentials, keyspace);
    return guarded(new ClientSession<>(client, client.conversation(), resp, client::closed));
  }

  private static Session guarded(ClientSession<?> session) {
    return Vestibule.before(
        session, session.client().connection(), session.conversation()::isLoggedIn);
  }
}
