package dev.ringway.spring.example;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.springframework.stereotype.Service;

/** Stands for the shop's database. */
@Service
public class BookStore {
  private final Map<Long, Book> books = new ConcurrentHashMap<>();

  Optional<Book> find(long id) {
    return Optional.ofNullable(books.get(id));
  }

  List<Book> search(String word, int limit) {
    return books.values().stream()
        .filter(book -> book.title().contains(word))
        .limit(limit)
        .toList();
  }

  public void save(Book book) {
    books.put(book.id(), book);
  }

  List<Long> bestsellers() {
    return LongStream.range(0, 250).boxed().toList();
  }

  String price(long id) {
    return id + ".99";
  }
}
