package dev.ringway.edge.cache;

import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** What one client has had of a response in pieces, so that the origin can supply the rest. */
final class Sent {
  private static final List<String> IDENTIFYING =
      List.of("etag", "last-modified", "content-type", "content-encoding");

  /** Of the whole body, or {@link Portion#UNKNOWN}. */
  final long length;

  private final HttpResponseStatus status;
  private final HttpHeaders headers;
  private final @Nullable String validator;
  private final CRC32C checksum = new CRC32C();
  private long count;

  Sent(HttpResponseStatus status, HttpHeaders headers, long length) {
    this.status = status;
    this.headers = headers.copy();
    this.length = length;
    validator = Preconditions.strongValidator(headers);
  }

  void add(ByteBuf bytes) {
    count += bytes.readableBytes();
    if (validator == null) {
      checksum.update(bytes.nioBuffer());
    }
  }

  long count() {
    return count;
  }

  boolean hasChecksumOf(CRC32C other) {
    return checksum.getValue() == other.getValue();
  }

  boolean hasHead(HttpResponseStatus otherStatus, HttpHeaders other) {
    long otherLength = Portion.announcedLength(other);
    return status.equals(otherStatus)
        && (length == otherLength || length == Portion.UNKNOWN || otherLength == Portion.UNKNOWN)
        && IDENTIFYING.stream()
            .allMatch(name -> Objects.equals(headers.get(name), other.get(name)));
  }

  void fetchRest(Request request, Handler origin, ResponseSink client, long from, long to) {
    if (validator == null) {
      new Repeat(client, this, from, to).fetch(request, origin);
    } else {
      new Remainder(client, validator, from, to).fetch(request, origin);
    }
  }
}
