package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Listing;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The RESP commands that list keys. SCAN's cursor is the store's position. */
final class RespScan {
  private static final int KEYS_PER_STEP = 4096;

  private final Keyspace keys;
  private final Output out;
  private final Replies replies;

  RespScan(Keyspace keys, Output out, Replies replies) {
    this.keys = keys;
    this.out = out;
    this.replies = replies;
  }

  void scan(RespRequest request) {
    long position = ScanOptions.cursor(request, 1);
    ScanOptions options = ScanOptions.read(request, 2);
    Listing listing = step(position, options.count());
    List<byte[]> matches =
        listing.entries().stream()
            .filter(entry -> options.types().test(entry.type()))
            .map(Listing.Entry::key)
            .filter(options.pattern())
            .toList();
    ScanOptions.writeHead(out, listing.next(), matches.size());
    matches.forEach(key -> Resp.bulk(out, key, 0, key.length));
  }

  /** A whole scan, so other threads go on between its steps. */
  void all(RespRequest request) {
    Glob pattern = new Glob(request.copyOf(1));
    Output matches = new Output();
    int count = 0;
    long position = 0;
    do {
      Listing listing = step(position, KEYS_PER_STEP);
      for (Listing.Entry entry : listing.entries()) {
        if (pattern.test(entry.key())) {
          Resp.bulk(matches, entry.key(), 0, entry.key().length);
          count++;
        }
      }
      if (matches.size() > Keyspace.MAX_REPLY_BYTES) {
        throw RespError.replyTooLarge();
      }
      position = listing.next();
    } while (position != 0);
    Resp.array(out, count);
    out.write(matches.bytes(), 0, matches.size());
  }

  void random() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    List<Listing.Entry> near = firstFrom(random.nextLong(keys.databases().positions()));
    near = near.isEmpty() ? firstFrom(0) : near;
    if (near.isEmpty()) {
      replies.nil();
    } else {
      byte[] key = near.get(random.nextInt(near.size())).key();
      Resp.bulk(out, key, 0, key.length);
    }
  }

  private List<Listing.Entry> firstFrom(long position) {
    Listing listing = step(position, 1);
    while (listing.entries().isEmpty() && listing.next() != 0) {
      listing = step(listing.next(), 1);
    }
    return listing.entries();
  }

  private Listing step(long position, int wanted) {
    keys.locks().guard().check();
    return keys.scan(keys.database(), position, wanted);
  }
}
