package dev.ringway.example.feed;

import static java.util.Objects.requireNonNull;

import dev.ringway.spring.messaging.RingwayListener;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/**
 * Reads feeds through the cache, and evicts those that an event has outdated.
 *
 * <p>The listeners are not {@code once}. Evicting twice does no harm, and an eviction that fails
 * must be retried, which the inbox would prevent.
 */
@Service
class Feeds {
  static final String CACHE = "feeds";

  /** The newest posts of a reader and of those they follow, as the database had them at a time. */
  record Feed(List<Post> posts, Instant loadedAt) {}

  private final JdbcClient database;
  private final Accounts accounts;
  private final Follows follows;
  private final Cache cache;

  Feeds(JdbcClient database, Accounts accounts, Follows follows, CacheManager caches) {
    this.database = database;
    this.accounts = accounts;
    this.follows = follows;
    cache = requireNonNull(caches.getCache(CACHE));
  }

  /** All instances share one run for a missing feed, and none stores it over a later eviction. */
  @Cacheable(CACHE)
  Optional<Feed> of(String reader) {
    List<Post> posts =
        database
            .sql(
                """
                SELECT id, author, body, posted_at
                FROM (SELECT followed AS name FROM follows WHERE follower = :reader
                      UNION ALL SELECT name FROM accounts WHERE name = :reader) authors
                JOIN posts ON author = authors.name
                ORDER BY posted_at DESC LIMIT 30
                """)
            .param("reader", reader)
            .query(Post.class)
            .list();
    return posts.isEmpty() && !accounts.exists(reader)
        ? Optional.empty()
        : Optional.of(new Feed(posts, Instant.now()));
  }

  @RingwayListener(topic = Posts.TOPIC, subscription = "feeds")
  void onPost(Post post) {
    cache.evict(post.author());
    follows.followersOf(post.author()).forEach(cache::evict);
  }

  /** For when an instance dies between the commit of a change and its eviction. */
  @RingwayListener(topic = Follows.TOPIC, subscription = "feeds")
  void onFollow(Follows.Change change) {
    cache.evict(change.follower());
  }
}
