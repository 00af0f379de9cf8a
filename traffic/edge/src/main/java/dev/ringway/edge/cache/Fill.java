package dev.ringway.edge.cache;

import dev.ringway.edge.http.Failure;
import dev.ringway.transport.Loop;
import io.netty.buffer.ByteBuf;

/**
 * Takes a storable response's body from the origin, as fast as it comes, and stores the response
 * once it is whole. Confined to its fetch's loop.
 *
 * <p>A body of unannounced length may outgrow the largest object. Its readers still get all of it:
 * the fastest of them then sets the pace, and pieces further behind than that size are dropped.
 */
final class Fill {
  /** A stream that nobody reads is given up when it is this old, as it may never end. */
  private static final long PATIENCE_MILLIS = 60_000;

  private static final long LEAD_BYTES = 2L * Content.PIECE_BYTES;

  private final HttpCache cache;
  private final Fetch fetch;
  private final Offer offer;
  private final Content content;
  private boolean tooLarge;
  private long droppedUpTo;
  private boolean over;

  Fill(HttpCache cache, Fetch fetch, Offer offer) {
    this.cache = cache;
    this.fetch = fetch;
    this.offer = offer;
    content = offer.content();
  }

  /** The heap that the fill of such a body may take. */
  static int bufferBytes(long announcedLength) {
    return (int) Math.min(announcedLength, Content.PIECE_BYTES);
  }

  void take(ByteBuf bytes) {
    content.append(bytes);
    long length = content.length();
    if (length > announcedLength()) {
      breakOff(
          Outcome.CUT_OFF, Failure.Kind.PERHAPS_SENT.because("the body is longer than announced"));
      return;
    }
    if (endIfComplete()) {
      return;
    }
    content.wakeReaders();
    if (!tooLarge && length > cache.limits.maxObjectBytes()) {
      tooLarge = true;
      fetch.outgrewTheCache();
    }
    if (tooLarge) {
      dropWhatIsFarBehind();
      keepPace();
    } else if (announcedLength() == Portion.UNKNOWN
        && cache.now() - offer.asked().askedAt() > PATIENCE_MILLIS
        && offer.audience().isEmpty()) {
      abandon();
    }
  }

  /** Stores before the last bytes go out, so that a client's next request finds the response. */
  boolean endIfComplete() {
    if (content.length() == announcedLength()) {
      end();
    }
    return over;
  }

  private void keepPace() {
    if (over) {
      return;
    }
    long position = content.length() - LEAD_BYTES;
    if (offer.audience().isEmpty()) {
      abandon();
    } else if (offer.audience().furthest() >= position) {
      fetch.source().resume();
    } else {
      fetch.source().pause();
      Loop loop = offer.asked().request().loop();
      offer.audience().whenReached(position, () -> loop.execute(this::keepPace));
    }
  }

  private void dropWhatIsFarBehind() {
    long behind = offer.audience().furthest() - Math.max(LEAD_BYTES, cache.limits.maxObjectBytes());
    long upTo = behind - behind % Content.PIECE_BYTES;
    if (upTo > droppedUpTo) {
      content.removePieces(droppedUpTo, upTo);
      droppedUpTo = upTo;
    }
  }

  void end() {
    long length = content.length();
    if (announcedLength() != Portion.UNKNOWN && length != announcedLength()) {
      breakOff(
          Outcome.CUT_OFF, Failure.Kind.PERHAPS_SENT.because("the body is shorter than announced"));
      return;
    }
    content.end();
    if (tooLarge) {
      finish(Outcome.TOO_LARGE);
    } else {
      boolean stored = cache.entries.put(offer.asked(), offer.entry().withLength(length), content);
      finish(stored ? Outcome.STORED : Outcome.PURGED);
    }
  }

  private void abandon() {
    breakOff(
        Outcome.ABANDONED, Failure.Kind.INTERNAL.because("the fetch had lost all its readers"));
  }

  void breakOff(Outcome outcome, Failure failure) {
    content.breakOff(failure);
    finish(outcome);
    fetch.source().cancel();
  }

  private void finish(Outcome outcome) {
    over = true;
    cache.buffers.release(bufferBytes(announcedLength()));
    fetch.finish(outcome);
    content.wakeReaders();
  }

  private long announcedLength() {
    return offer.entry().label.bodyBytes();
  }
}
