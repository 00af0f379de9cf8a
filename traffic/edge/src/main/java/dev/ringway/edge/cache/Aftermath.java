package dev.ringway.edge.cache;

import org.jspecify.annotations.Nullable;

/**
 * What a response teaches about its URL: whether requests for it should wait for each other, and
 * whether the stored response is outdated.
 *
 * @param forAll whether others could wait for the fetch
 */
record Aftermath(
    HttpCache cache, Question question, Entries.@Nullable Stored stale, boolean forAll) {

  /** Says whether the response can answer a second request without asking the origin again. */
  boolean ofAdmission(Entry entry) {
    boolean shareable = entry.freshness().isServable(question.askedAt());
    if (shareable) {
      cache.unshared.remove(question.url());
    } else {
      cache.unshared.add(question.url(), cache.now());
    }
    return shareable;
  }

  /** One user's response says nothing of what others get, and an error outdates nothing. */
  void ofRefusal(int status) {
    if ((question.isPersonal() && !forAll) || status == 304) {
      return;
    }
    if (stale != null) {
      if (status >= 400 && status != 404 && status != 410) {
        return;
      }
      cache.entries.remove(stale);
    }
    boolean sawItAll = forAll || (!question.isHead() && status != 206 && status != 416);
    if (sawItAll) {
      cache.unshared.add(question.url(), cache.now());
    }
  }
}
