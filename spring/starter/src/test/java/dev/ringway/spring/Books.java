package dev.ringway.spring;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import reactor.core.publisher.Mono;

/** Every form of the annotations, over one cache. */
@CacheConfig("books")
class Books {
  private final Source source;

  Books(Source source) {
    this.source = source;
  }

  /** The ways to read. */
  enum Form {
    PLAIN,
    SYNC,
    FUTURE,
    SYNC_FUTURE,
    MONO,
    SYNC_MONO;

    String read(Books books, long id) {
      return switch (this) {
        case PLAIN -> books.plain(id);
        case SYNC -> books.sync(id);
        case FUTURE -> Stages.await(books.future(id));
        case SYNC_FUTURE -> Stages.await(books.syncFuture(id));
        case MONO -> books.mono(id).block();
        case SYNC_MONO -> books.syncMono(id).block();
      };
    }
  }

  @Cacheable(unless = "#result == 'draft'")
  public String plain(long id) {
    return source.read(id);
  }

  @Cacheable(sync = true)
  public String sync(long id) {
    return source.read(id);
  }

  @Cacheable(unless = "#result == 'draft'")
  public CompletableFuture<String> future(long id) {
    return source.readLater(id);
  }

  @Cacheable(sync = true)
  public CompletableFuture<String> syncFuture(long id) {
    return source.readLater(id);
  }

  @Cacheable(unless = "#result == 'draft'")
  public Mono<String> mono(long id) {
    return Mono.fromFuture(() -> source.readLater(id));
  }

  @Cacheable(sync = true)
  public Mono<String> syncMono(long id) {
    return Mono.fromFuture(() -> source.readLater(id));
  }

  @Cacheable(key = "#id")
  public String around(long id, Supplier<String> body) {
    return body.get();
  }

  @CachePut(key = "#id")
  public String save(long id, String title) {
    source.titles.put(id, title);
    return title;
  }

  @CacheEvict
  public void evict(long id) {}

  @CacheEvict(beforeInvocation = true)
  public void evictFirst(long id) {}

  @CacheEvict
  public CompletableFuture<Void> evictInFuture(long id) {
    return completedFuture(null);
  }

  @CacheEvict
  public Mono<Void> evictInMono(long id) {
    return Mono.empty();
  }

  @CacheEvict(allEntries = true)
  public void evictAll() {}
}
