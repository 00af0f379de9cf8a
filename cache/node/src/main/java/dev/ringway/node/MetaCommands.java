package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Memcached.Status;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Output;

/** memcached's meta commands {@code mg}, {@code ms}, {@code md} and {@code ma}. */
final class MetaCommands {
  private final Keyspace keys;
  private final Output out;
  private final MetaRequest meta = new MetaRequest();

  MetaCommands(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  void run(MemcachedRequest request) {
    String error = meta.read(request);
    if (error != null) {
      out.writeLine(error);
      return;
    }
    boolean found = find();
    switch (request.command()) {
      case MG -> get(request);
      case MS -> set(request, found);
      case MA -> count(request, found);
      default -> delete(request, found);
    }
  }

  /**
   * For an {@code ms} that was refused. A conditional one might have left the value, so it does.
   */
  void removeWhatItWouldSet(MemcachedRequest request) {
    if (meta.read(request) == null && meta.mode == WriteMode.SET && !meta.has('C') && find()) {
      keys.remove();
    }
  }

  private boolean find() {
    return meta.has('b')
        ? keys.findUnhashed(meta.decodedKey, 0, meta.decodedKey.length)
        : keys.findArgument(1);
  }

  private void get(MemcachedRequest request) {
    if (!keys.countRead()) {
      reply(request, "EN", /* isUsual= */ true);
      return;
    }
    showAndTouch(request, /* isNew= */ false);
    if (!meta.has('u')) {
      keys.markUsed();
    }
  }

  private void count(MemcachedRequest request, boolean found) {
    if (!found && !meta.has('N')) {
      reply(request, "NF", /* isUsual= */ false);
    } else if (!found) {
      MemcachedCounter.set(keys, meta.firstCount);
      showAndTouch(request, /* isNew= */ true);
    } else if (meta.has('C') && meta.token != 0 && keys.token() != meta.token) {
      reply(request, "EX", /* isUsual= */ false);
    } else {
      changeCount(request);
    }
  }

  private void changeCount(MemcachedRequest request) {
    try {
      MemcachedCounter.change(keys, meta.amount, meta.countsUp);
    } catch (Decimals.NotANumber notANumber) {
      out.writeLine(MemcachedCounter.NOT_A_NUMBER);
      return;
    }
    int start = out.size();
    showAndTouch(request, /* isNew= */ false);
    if (meta.has('q')) {
      out.truncate(start);
    }
  }

  /** Writes what the flags ask about the found item, and gives it the expiry that they set. */
  private void showAndTouch(MemcachedRequest request, boolean isNew) {
    int length = keys.valueLength();
    if (meta.has('v')) {
      out.write("VA ");
      out.writeUnsigned(length);
    } else {
      out.write("HD");
    }
    long expiresAt = writeItemFlags(request, isNew);
    if (meta.has('v')) {
      int at = out.reserve(length);
      keys.item().copyValue(out.bytes(), at);
      out.endLine();
    }
    if (expiresAt != keys.expiresAt()) {
      keys.expire(expiresAt);
    }
  }

  /**
   * Flags act in their order, so {@code t} shows the new expiry only after {@code T}. Returns the
   * expiry.
   */
  private long writeItemFlags(MemcachedRequest request, boolean isNew) {
    long expiresAt = keys.expiresAt();
    for (int at = MetaRequest.firstFlag(request); at < request.arguments(); at++) {
      switch (MetaRequest.letter(request, at)) {
        case 'c' -> writeFlag('c', keys.token());
        case 'f' -> writeFlag('f', Integer.toUnsignedLong(keys.item().flags()));
        case 's' -> writeFlag('s', keys.valueLength());
        case 't' -> writeFlag('t', MemcachedExpiry.secondsLeft(expiresAt, keys.now()));
        case 'T' -> expiresAt = givenExpiry();
        case 'N' ->
            expiresAt = isNew ? MemcachedExpiry.read(meta.firstExpiry, keys.now()) : expiresAt;
        default -> echo(request, at);
      }
    }
    out.endLine();
    return expiresAt;
  }

  private void set(MemcachedRequest request, boolean found) {
    Status outcome =
        meta.has('C')
            ? meta.mode.writeOver(meta.token, keys, found, request, meta.clientFlags, givenExpiry())
            : meta.mode.write(keys, found, request, meta.clientFlags, givenExpiry());
    boolean stored = outcome == Status.STORED;
    if (stored && meta.has('q')) {
      return;
    }
    out.write(
        switch (outcome) {
          case STORED -> "HD";
          case EXISTS -> "EX";
          case NOT_FOUND -> "NF";
          default -> "NS";
        });
    for (int at = MetaRequest.firstFlag(request); at < request.arguments(); at++) {
      if (MetaRequest.letter(request, at) == 'c') {
        writeFlag('c', stored ? keys.token() : 0);
      } else {
        echo(request, at);
      }
    }
    out.endLine();
  }

  private void delete(MemcachedRequest request, boolean found) {
    if (!found) {
      reply(request, "NF", /* isUsual= */ false);
    } else if (meta.has('C') && keys.token() != meta.token) {
      reply(request, "EX", /* isUsual= */ false);
    } else {
      keys.remove();
      reply(request, "HD", /* isUsual= */ true);
    }
  }

  /** Writes a reply that says nothing of an item. The flag {@code q} silences the usual one. */
  private void reply(MemcachedRequest request, String code, boolean isUsual) {
    if (isUsual && meta.has('q')) {
      return;
    }
    out.write(code);
    for (int at = MetaRequest.firstFlag(request); at < request.arguments(); at++) {
      echo(request, at);
    }
    out.endLine();
  }

  /** Writes the flag if it is one that every reply returns. */
  private void echo(MemcachedRequest request, int argument) {
    char flag = MetaRequest.letter(request, argument);
    if (flag == 'O') {
      request.writeSpaceAndWord(argument, out);
    } else if (flag == 'k') {
      out.write(" k");
      request.writeArgument(1, out);
      out.write(meta.has('b') ? " b" : "");
    }
  }

  private void writeFlag(char flag, long number) {
    out.write(' ');
    out.write(flag);
    out.writeDecimal(number);
  }

  private long givenExpiry() {
    return MemcachedExpiry.read(meta.expiry, keys.now());
  }
}
