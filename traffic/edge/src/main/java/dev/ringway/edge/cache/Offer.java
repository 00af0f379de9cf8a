package dev.ringway.edge.cache;

/**
 * A response that a fetch has for those who waited. Each of them decides whether it fits.
 *
 * @param asked the request that it answers
 * @param selector of that request, under the response's {@code vary}
 */
record Offer(
    Question asked,
    Entry entry,
    Vary vary,
    String selector,
    Content content,
    Audience audience,
    boolean revalidated) {

  static Offer of(Question asked, Entry entry, Content content, boolean revalidated) {
    Vary vary = Vary.of(entry.headers());
    return new Offer(
        asked, entry, vary, vary.selector(asked), content, new Audience(), revalidated);
  }

  boolean selects(Question question) {
    return vary.selector(question).equals(selector);
  }

  /** A request from before a purge may still have what was purged. */
  boolean suits(Question question, Purges purges) {
    return selects(question)
        && question.mayShare(entry.freshness())
        && question.accepts(entry.freshness())
        && !content.isBroken()
        && (question.ticket().equals(asked.ticket()) || !purges.overtook(asked, entry));
  }
}
