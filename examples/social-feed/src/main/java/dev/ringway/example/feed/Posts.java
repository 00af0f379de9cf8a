package dev.ringway.example.feed;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.spring.messaging.RingwayListener;
import dev.ringway.spring.messaging.TransactionalOutbox;
import java.time.ZoneOffset;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** A post waits in a queue, so that a burst of them reaches the database at its own pace. */
@Service
class Posts {
  static final String TOPIC = "posted";
  private static final String QUEUE = "posts";
  private static final Logger LOG = LoggerFactory.getLogger(Posts.class);

  private final JdbcClient database;
  private final MessageQueue<Post> queue;
  private final TransactionalOutbox.Target<Post> posted;

  Posts(JdbcClient database, Messaging messaging, TransactionalOutbox outbox) {
    this.database = database;
    queue = messaging.queue(QUEUE, Codecs.json(Post.class));
    posted = outbox.topic(TOPIC, Codecs.json(Post.class));
  }

  /** Returns once the broker has the post on disk. The key keeps an author's posts in order. */
  void submit(Post post) {
    try {
      queue.message(post).key(post.author()).send().join();
    } catch (CompletionException failure) {
      LOG.warn("The broker did not confirm a post", failure);
      throw new RefusedException("Your post may not have been sent. If it does not appear, retry.");
    }
  }

  /** One transaction records the message, stores the post and adds the event to the outbox. */
  @RingwayListener(queue = QUEUE, once = true)
  void store(Post post) {
    database
        .sql("INSERT INTO posts (id, author, body, posted_at) VALUES (?, ?, ?, ?)")
        .params(post.id(), post.author(), post.body(), post.postedAt().atOffset(ZoneOffset.UTC))
        .update();
    posted.add(post.author(), post);
  }
}
