package dev.ringway.store;

import static dev.ringway.store.Segments.EARLIEST_EXPIRY;
import static dev.ringway.store.Segments.NO_EXPIRY;

import java.util.Arrays;

/**
 * Finds the segments that may hold expired items, without looking at the others.
 *
 * <p>Each segment, each group of pages and the whole shard has a time before which none of its
 * items expires. A hand goes round the groups that are due, and tightens the bounds behind it.
 */
final class ExpirySchedule {
  /** So that no group mixes pages with skipped numbers. */
  private static final int GROUP_PAGES = Pages.FIRST_CHUNK_PAGES;

  private final Pages pages;
  private final long[] groups;
  private int hand;
  private volatile long earliest;

  ExpirySchedule(Pages pages) {
    this.pages = pages;
    groups = new long[pages.numbers() / GROUP_PAGES + 1];
    clear();
  }

  /** No item expires before this. Needs no lock. */
  long earliest() {
    return earliest;
  }

  /** Whether the hand is between two rounds. */
  boolean isAtStart() {
    return hand == 0;
  }

  void add(int segment, long expiresAt) {
    if (expiresAt != Store.NEVER && expiresAt < pages.getLong(segment, EARLIEST_EXPIRY)) {
      pages.putLong(segment, EARLIEST_EXPIRY, expiresAt);
      groups[segment / GROUP_PAGES] = Math.min(groups[segment / GROUP_PAGES], expiresAt);
      if (expiresAt < earliest) {
        earliest = expiresAt;
      }
    }
  }

  /**
   * Moves the hand on, at most to the end of the next due group.
   *
   * @return a due segment, whose remaining items the caller must {@link #add} again, or {@link
   *     Pages#NONE} if this step found none
   */
  int takeDue(long now) {
    int end = pages.touched();
    while (hand < end && groups[hand / GROUP_PAGES] > now) {
      hand = (hand / GROUP_PAGES + 1) * GROUP_PAGES;
    }
    if (hand >= end) {
      endRound();
      return Pages.NONE;
    }
    int group = hand / GROUP_PAGES;
    int groupEnd = Math.min(end, (group + 1) * GROUP_PAGES);
    for (; hand < groupEnd; hand++) {
      if (pages.getLong(hand, EARLIEST_EXPIRY) <= now) {
        pages.putLong(hand, EARLIEST_EXPIRY, NO_EXPIRY);
        int due = hand++;
        if (hand == groupEnd) {
          tighten(group, groupEnd);
        }
        return due;
      }
    }
    tighten(group, groupEnd);
    return Pages.NONE;
  }

  void clear() {
    Arrays.fill(groups, NO_EXPIRY);
    hand = 0;
    earliest = NO_EXPIRY;
  }

  private void tighten(int group, int groupEnd) {
    long least = NO_EXPIRY;
    for (int page = group * GROUP_PAGES; page < groupEnd; page++) {
      least = Math.min(least, pages.getLong(page, EARLIEST_EXPIRY));
    }
    groups[group] = least;
  }

  private void endRound() {
    long least = NO_EXPIRY;
    for (long group : groups) {
      least = Math.min(least, group);
    }
    earliest = least;
    hand = 0;
  }
}
