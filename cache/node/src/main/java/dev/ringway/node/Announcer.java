package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.transport.Loop;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Carries changed keys from any thread to the subscribers on one loop.
 *
 * <ul>
 *   <li>A key is noted before its write is acknowledged, and a subscriber's requests run only after
 *       a {@link #deliver}. So a reply proves to it that it has heard of all earlier writes.
 *   <li>Nothing is delivered within a batch, so no push overtakes a reply with the old value.
 * </ul>
 *
 * <p>The synchronized methods are for any thread, and the rest are confined to the loop.
 */
final class Announcer {
  static final int MAX_PREFIXES = 4096;

  /** If the loop falls this far behind, it announces that everything has changed. */
  static final int MAX_NOTED_BYTES = 4 << 20;

  private final Loop loop;
  private final Subscriptions all;
  private final Map<ByteBuffer, Feed> feeds = new HashMap<>();

  private final List<Feed> due = new ArrayList<>();
  private int notedBytes;
  private boolean isEverythingDue;
  private volatile boolean isDeliveryDue;

  Announcer(Loop loop, Subscriptions all) {
    this.loop = loop;
    this.all = all;
  }

  /** Returns false, and does nothing, if there would be too many prefixes. */
  boolean subscribe(Tracking subscriber, List<byte[]> prefixes) {
    List<Feed> added =
        prefixes.stream()
            .filter(prefix -> !feeds.containsKey(ByteBuffer.wrap(prefix)))
            .map(prefix -> new Feed(prefix, this))
            .toList();
    if (feeds.size() + added.size() > MAX_PREFIXES) {
      return false;
    }
    added.forEach(feed -> feeds.put(ByteBuffer.wrap(feed.prefix()), feed));
    feedsOf(prefixes).forEach(feed -> feed.subscribers.add(subscriber));
    publishIfAny(added);
    return true;
  }

  void unsubscribe(Tracking subscriber, List<byte[]> prefixes) {
    List<Feed> left = feedsOf(prefixes);
    left.forEach(feed -> feed.subscribers.remove(subscriber));
    List<Feed> unused = left.stream().filter(feed -> feed.subscribers.isEmpty()).toList();
    unused.forEach(feed -> feeds.remove(ByteBuffer.wrap(feed.prefix())));
    publishIfAny(unused);
  }

  private List<Feed> feedsOf(List<byte[]> prefixes) {
    return prefixes.stream().map(ByteBuffer::wrap).map(feeds::get).toList();
  }

  private void publishIfAny(Collection<Feed> changed) {
    if (!changed.isEmpty()) {
      all.set(this, List.copyOf(feeds.values()));
    }
  }

  synchronized void note(Feed feed, byte[] key, int offset, int length) {
    if (isEverythingDue || notedBytes > MAX_NOTED_BYTES) {
      noteEverything();
      return;
    }
    if (feed.isEmpty()) {
      due.add(feed);
    }
    notedBytes += feed.add(key, offset, length);
    deliverSoon();
  }

  synchronized void noteEverything() {
    isEverythingDue = true;
    deliverSoon();
  }

  private void deliverSoon() {
    if (!isDeliveryDue) {
      isDeliveryDue = true;
      loop.execute(this::deliver);
    }
  }

  /** Sends all that has been noted. */
  void deliver() {
    if (!isDeliveryDue) {
      return;
    }
    Map<Feed, Output> pushes = new LinkedHashMap<>();
    if (take(pushes)) {
      Output push = Feed.pushOfEverything();
      feeds.values().stream()
          .flatMap(feed -> feed.subscribers.stream())
          .distinct()
          .forEach(subscriber -> subscriber.push(push));
    } else {
      pushes.forEach((feed, push) -> feed.subscribers.forEach(subscriber -> subscriber.push(push)));
    }
  }

  /** Returns whether everything has changed. */
  private synchronized boolean take(Map<Feed, Output> pushes) {
    due.forEach(feed -> pushes.put(feed, feed.takePush()));
    due.clear();
    notedBytes = 0;
    isDeliveryDue = false;
    boolean isEverything = isEverythingDue;
    isEverythingDue = false;
    return isEverything;
  }
}
