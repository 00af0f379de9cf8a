package dev.ringway.edge.origin;

import static io.netty.handler.codec.http.HttpHeaderNames.ACCEPT_RANGES;
import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpHeaderNames.ETAG;
import static io.netty.handler.codec.http.HttpHeaderNames.LAST_MODIFIED;

import dev.ringway.edge.cache.HttpDates;
import dev.ringway.edge.cache.Portion;
import dev.ringway.edge.cache.Preconditions;
import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Flow;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends one file: each step waits for the disk on another thread, and goes on on the loop. */
final class Transfer implements Flow {
  private static final int MAX_TRANSFERS = 4096;
  private static final int CHUNK_BYTES = 64 << 10;
  private static final Semaphore PLACES = new Semaphore(MAX_TRANSFERS);

  /** Its queue is bounded by the places, as a transfer has one task at a time. */
  private static final Executor DISK =
      Executors.newFixedThreadPool(8, new DefaultThreadFactory("edge-disk", true));

  private interface DiskWork {
    /** Returns what the loop is to do next. */
    Runnable run() throws IOException;
  }

  private final Request request;
  private final ResponseSink response;
  private final String cacheControl;
  private @Nullable OpenFile open;
  private long position;
  private long to;
  private boolean atDisk;
  private boolean paused;
  private boolean over;

  Transfer(Request request, ResponseSink response, String cacheControl) {
    this.request = request;
    this.response = response;
    this.cacheControl = cacheControl;
  }

  void start(Root root, FileName name) {
    if (!PLACES.tryAcquire()) {
      Pages.send(response, HttpResponseStatus.SERVICE_UNAVAILABLE, "too many files are being sent");
      return;
    }
    onDisk(
        () -> {
          Root.Found found = root.find(name);
          if (found instanceof Root.Found.File file) {
            open = new OpenFile(file);
            return () -> sendHead(file);
          }
          return found == Root.Found.Other.NOTHING
              ? () -> finish(() -> FileName.notFound(response))
              : () -> finish(() -> Pages.redirectToFolder(response, request));
        });
    response.attach(this);
  }

  private void sendHead(Root.Found.File file) {
    long size = file.attributes().size();
    FileTime modified = file.attributes().lastModifiedTime();
    long now = System.currentTimeMillis();
    HttpHeaders headers =
        new DefaultHttpHeaders()
            .set(DATE, HttpDates.format(now))
            .set(CONTENT_TYPE, FileHeaders.typeOf(file.name()))
            .set("x-content-type-options", "nosniff")
            .set(CACHE_CONTROL, cacheControl)
            .set(ACCEPT_RANGES, HttpHeaderValues.BYTES)
            .set(LAST_MODIFIED, HttpDates.format(Math.min(now, modified.toMillis())))
            .set(ETAG, "\"%x-%x\"".formatted(modified.to(TimeUnit.MICROSECONDS), size));
    if (Preconditions.fail(request.headers(), headers)) {
      finish(
          () ->
              Pages.send(response, HttpResponseStatus.PRECONDITION_FAILED, "the file has changed"));
      return;
    }
    Portion portion = Portion.select(request, HttpResponseStatus.OK, headers, size);
    position = portion.from();
    to = portion.to();
    if (!over) {
      response.head(portion.status(), headers);
    }
  }

  private void proceed() {
    OpenFile file = open;
    if (over || atDisk || file == null) {
      return;
    }
    if (position == to) {
      finish(() -> response.end(EmptyHttpHeaders.INSTANCE));
    } else if (!paused) {
      long from = position;
      int count = (int) Math.min(CHUNK_BYTES, to - from);
      position += count;
      onDisk(
          () -> {
            ByteBuf bytes = file.read(from, count, from + count == to);
            return () -> response.chunk(bytes);
          });
    }
  }

  private void onDisk(DiskWork work) {
    atDisk = true;
    DISK.execute(
        () -> {
          Runnable next = attempt(work);
          request.loop().execute(() -> backFromDisk(next));
        });
  }

  private Runnable attempt(DiskWork work) {
    try {
      return work.run();
    } catch (IOException | RuntimeException trouble) {
      Failure failure =
          Failure.Kind.INTERNAL.because("cannot read a file: " + trouble.getMessage());
      return () -> finish(() -> response.abort(failure));
    }
  }

  private void backFromDisk(Runnable next) {
    try {
      next.run();
    } finally {
      atDisk = false;
      if (over) {
        release();
      }
    }
    proceed();
  }

  private void finish(Runnable lastWord) {
    if (!over) {
      cancel();
      lastWord.run();
    }
  }

  private void release() {
    OpenFile file = open;
    DISK.execute(
        () -> {
          if (file != null) {
            file.close();
          }
          PLACES.release();
        });
  }

  @Override
  public void pause() {
    paused = true;
  }

  @Override
  public void resume() {
    paused = false;
    proceed();
  }

  @Override
  public void cancel() {
    if (!over && !atDisk) {
      release();
    }
    over = true;
  }
}
