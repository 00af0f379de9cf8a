package dev.ringway.spring.example;

import java.util.List;
import java.util.Optional;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.stereotype.Service;

@Service
public class Catalogue {
  private final BookStore store;

  Catalogue(BookStore store) {
    this.store = store;
  }

  @Cacheable("books")
  public Optional<Book> find(long id) {
    return store.find(id);
  }

  @Cacheable(cacheNames = "searches", sync = true)
  public List<Book> search(String word, int limit) {
    return store.search(word, limit);
  }

  @Caching(
      evict = {
        @CacheEvict(cacheNames = "books", key = "#book.id"),
        @CacheEvict(cacheNames = "searches", allEntries = true)
      })
  public void save(Book book) {
    store.save(book);
  }
}
