package dev.ringway.example.feed;

import static java.util.Objects.requireNonNull;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Fills an empty database with user1, user2 and so on. Each has a post and follows the next. */
@Component
@ConditionalOnProperty("sample.users")
record SampleData(
    JdbcTemplate database,
    TransactionTemplate transaction,
    PasswordEncoder passwords,
    @Value("${sample.users}") int users,
    @Value("${sample.password}") String password)
    implements InitializingBean {
  private static final int FOLLOWS_EACH = 5;
  private static final List<String> TEXTS =
      List.of(
          "This feed was read through the cache. Only a miss reaches the database.",
          "A new post waits in a queue. Subscribers then update feeds and notifications.",
          "Two instances take turns behind the edge. Reload, and watch the port below.",
          "Sessions are on the ring, so either instance can die without logging you out.",
          "Mention somebody, as in @user2, and they get a notification.",
          "When the ring grows, its keys move to the new node while traffic goes on.");

  @Override
  public void afterPropertiesSet() {
    if (database.queryForList("SELECT name FROM accounts LIMIT 1").isEmpty()) {
      transaction.executeWithoutResult(status -> insert());
    }
  }

  private void insert() {
    String hash = requireNonNull(passwords.encode(password));
    OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC);
    List<Object[]> accounts = new ArrayList<>();
    List<Object[]> posts = new ArrayList<>();
    List<Object[]> follows = new ArrayList<>();
    for (int i = 0; i < users; i++) {
      accounts.add(new Object[] {name(i), hash});
      String text = TEXTS.get(i % TEXTS.size());
      posts.add(new Object[] {UUID.randomUUID(), name(i), text, now.minusMinutes(i)});
      for (int step = 1; step <= Math.min(FOLLOWS_EACH, users - 1); step++) {
        follows.add(new Object[] {name(i), name(i + step)});
      }
    }
    database.batchUpdate("INSERT INTO accounts VALUES (?, ?)", accounts);
    database.batchUpdate("INSERT INTO posts VALUES (?, ?, ?, ?)", posts);
    database.batchUpdate("INSERT INTO follows VALUES (?, ?)", follows);
  }

  private String name(int index) {
    return "user" + (index % users + 1);
  }
}
