package dev.ringway.edge.cache;

import org.jspecify.annotations.Nullable;

/**
 * What one fetch means for the other requests of its URL: for those that wait, for whether later
 * ones should, and for the stored response. Confined to the fetch's loop.
 */
final class Others {
  private final HttpCache cache;
  private final Question question;
  private final Entries.@Nullable Stored stale;
  private final boolean mayWait;
  private @Nullable Meeting meeting;

  Others(
      HttpCache cache,
      Question question,
      Entries.@Nullable Stored stale,
      @Nullable Meeting meeting) {
    this.cache = cache;
    this.question = question;
    this.stale = stale;
    this.meeting = meeting;
    mayWait = meeting != null;
  }

  /** If so, the fetch is for the whole response, whatever part of it its leader wants. */
  boolean mayWait() {
    return mayWait;
  }

  void offer(Offer offer) {
    if (!offer.entry().freshness().isServable(question.askedAt())) {
      // Each request must ask the origin itself.
      cache.unshared.add(question.url(), cache.now());
      dismiss(Outcome.NOT_STORABLE);
      return;
    }
    cache.unshared.remove(question.url());
    if (meeting != null) {
      meeting.share(offer);
    } else {
      // Nobody waited, but latecomers may read along.
      meeting =
          new Meeting(new Meeting.Subject(question.url(), question.steering()), question.ticket());
      meeting.share(offer);
      cache.meetings.putIfAbsent(meeting.subject, meeting);
    }
  }

  /** One user's response says nothing of what others get, and an error outdates nothing. */
  void learnOfUnstored(int status) {
    if ((question.isPersonal() && !mayWait) || status == 304) {
      return;
    }
    if (stale != null) {
      if (status >= 400 && status != 404 && status != 410) {
        return;
      }
      cache.entries.remove(stale);
    }
    boolean sawItAll = mayWait || (!question.isHead() && status != 206 && status != 416);
    if (sawItAll) {
      cache.unshared.add(question.url(), cache.now());
    }
  }

  /** Runs a task on the fetch's loop once nobody waits. */
  void whenNoneWaits(Runnable task) {
    if (meeting == null) {
      task.run();
    } else {
      meeting.whenDeserted(() -> question.request().loop().execute(task));
    }
  }

  void dismiss(Outcome outcome) {
    if (meeting != null) {
      cache.meetings.remove(meeting.subject, meeting);
      meeting.dismiss(outcome);
    }
  }
}
