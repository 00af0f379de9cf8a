package dev.ringway.example.feed;

import java.time.Instant;
import java.util.UUID;

record Post(UUID id, String author, String body, Instant postedAt) {
  static final int MAX_LENGTH = 280;

  /** Makes a new post of what a user typed, less any control characters but line ends. */
  static Post of(String author, String typed) {
    String body = typed.replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", "").strip();
    if (body.isEmpty() || body.length() > MAX_LENGTH) {
      throw new RefusedException("A post has 1 to %d characters.".formatted(MAX_LENGTH));
    }
    return new Post(UUID.randomUUID(), author, body, Instant.now());
  }
}
