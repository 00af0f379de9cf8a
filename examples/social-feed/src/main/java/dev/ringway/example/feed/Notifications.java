package dev.ringway.example.feed;

import dev.ringway.spring.messaging.RingwayListener;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The listeners are {@code once}, so an event that is delivered again notifies nobody twice. */
@Service
class Notifications {
  private static final Pattern MENTION = Pattern.compile("\\B@(\\w+)");

  record Notification(String actor, String action) {}

  private final JdbcClient database;

  Notifications(JdbcClient database) {
    this.database = database;
  }

  List<Notification> latest(String recipient) {
    return database
        .sql("SELECT actor, action FROM notifications WHERE recipient = ? ORDER BY id DESC LIMIT 8")
        .param(recipient)
        .query(Notification.class)
        .list();
  }

  @RingwayListener(topic = Posts.TOPIC, subscription = "notifications", once = true)
  void onPost(Post post) {
    MENTION
        .matcher(post.body().toLowerCase(Locale.ROOT))
        .results()
        .map(mention -> mention.group(1))
        .distinct()
        .forEach(name -> add(name, post.author(), "mentioned you: " + post.body()));
  }

  @RingwayListener(topic = Follows.TOPIC, subscription = "notifications", once = true)
  void onFollow(Follows.Change change) {
    if (change.follows()) {
      add(change.followed(), change.follower(), "followed you");
    }
  }

  /** Does nothing for a name that no account has. */
  private void add(String recipient, String actor, String action) {
    database
        .sql(
            """
            INSERT INTO notifications (recipient, actor, action)
            SELECT name, ?, ? FROM accounts WHERE name = ?
            """)
        .params(actor, action, recipient)
        .update();
  }
}
