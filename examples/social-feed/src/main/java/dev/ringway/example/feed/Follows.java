package dev.ringway.example.feed;

import dev.ringway.client.codec.Codecs;
import dev.ringway.spring.messaging.TransactionalOutbox;
import java.util.List;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** A change evicts the follower's feed at its commit, so that the next page shows it. */
@Service
class Follows {
  static final String TOPIC = "follows";

  record Change(String follower, String followed, boolean follows) {}

  private final JdbcClient database;
  private final Accounts accounts;
  private final TransactionalOutbox.Target<Change> changes;

  Follows(JdbcClient database, Accounts accounts, TransactionalOutbox outbox) {
    this.database = database;
    this.accounts = accounts;
    changes = outbox.topic(TOPIC, Codecs.json(Change.class));
  }

  @Transactional
  @CacheEvict(cacheNames = Feeds.CACHE, key = "#follower")
  void set(String follower, String typedName, boolean follows) {
    String followed =
        Accounts.parseName(typedName)
            .filter(name -> !name.equals(follower) && accounts.exists(name))
            .orElseThrow(() -> new RefusedException("Nobody else has that name."));
    String sql =
        follows
            ? "INSERT INTO follows (follower, followed) VALUES (?, ?) ON CONFLICT DO NOTHING"
            : "DELETE FROM follows WHERE follower = ? AND followed = ?";
    if (database.sql(sql).params(follower, followed).update() > 0) {
      changes.add(follower, new Change(follower, followed, follows));
    }
  }

  List<String> followedBy(String follower) {
    return names("SELECT followed FROM follows WHERE follower = ? ORDER BY followed", follower);
  }

  List<String> followersOf(String followed) {
    return names("SELECT follower FROM follows WHERE followed = ?", followed);
  }

  private List<String> names(String sql, String name) {
    return database.sql(sql).param(name).query((row, index) -> row.getString(1)).list();
  }
}
