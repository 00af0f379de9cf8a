package dev.ringway.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.cache.annotation.CacheConfig;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import reactor.core.publisher.Flux;
import tools.jackson.databind.json.JsonMapper;

class ValuesTest {
  @AutoClose static final Rig RIG = new Rig();
  static final AtomicBoolean WAS_LOADED = new AtomicBoolean();
  static Rig.Instance instance;
  static Typed typed;

  record Author(String name, Optional<LocalDate> born, @JsonIgnore String passwordHash) {}

  record Edition(
      long id,
      Author author,
      ZonedDateTime at,
      OffsetDateTime local,
      Instant seen,
      Duration loan,
      BigDecimal price,
      Set<Genre> genres,
      Map<Long, List<Shape>> art,
      Object extra) {}

  enum Genre {
    POETRY,
    CRIME {
      @Override
      public String toString() {
        return "thrillers";
      }
    }
  }

  sealed interface Shape {}

  record Circle(double radius) implements Shape {}

  record Dot() implements Shape {}

  record Page<T>(List<T> items) {}

  static class Animal {
    private final String name;

    Animal(int unrelated, String word) {
      name = word + unrelated;
    }

    public String getShout() {
      return name + "!";
    }
  }

  static final class Dog extends Animal {
    final Date born = Date.from(Instant.ofEpochSecond(86_400));

    Dog() {
      super(1, "rex");
    }
  }

  static final class Trap {
    static {
      WAS_LOADED.set(true);
    }
  }

  @CacheConfig("typed")
  abstract static class Repository<T> {
    @Cacheable(key = "'inherited'")
    public List<T> all(List<T> result) {
      return result;
    }
  }

  /** Each method returns its argument, unless a result is cached. */
  @CacheConfig("typed")
  static class Typed extends Repository<Long> {
    @Cacheable(key = "'list'")
    public List<Edition> list(List<Edition> result) {
      return result;
    }

    @Cacheable(key = "'list'")
    public List<Author> otherList(List<Author> result) {
      return result;
    }

    @Cacheable(key = "'optional'")
    public Optional<Author> optional(Author result) {
      return Optional.ofNullable(result);
    }

    @CachePut(key = "'optional'")
    public <S extends Author> S save(S result) {
      return result;
    }

    @Cacheable(key = "'number'")
    public long number(long result) {
      return result;
    }

    @Cacheable(key = "'page'")
    public CompletableFuture<Optional<Page<Long>>> page(Page<Long> result) {
      return completedFuture(Optional.ofNullable(result));
    }

    @Cacheable(key = "'flux'")
    public Flux<Author> flux(List<Author> result) {
      return Flux.fromIterable(result);
    }

    @Cacheable(key = "'iterable'")
    public Iterable<Long> iterable(List<Long> result) {
      return result;
    }

    @Cacheable(key = "'animal'")
    public Animal animal(Animal result) {
      return result;
    }

    @Cacheable(key = "'any'")
    public Object any(Object result) {
      return result;
    }
  }

  static final Author AUTHOR = new Author("Ünal", Optional.of(LocalDate.of(1970, 1, 2)), "hash");
  static final ZonedDateTime NOON =
      ZonedDateTime.parse("2024-06-01T12:00:00.123456789+09:00[Asia/Tokyo]");
  static final Edition EDITION =
      new Edition(
          7,
          AUTHOR,
          NOON,
          NOON.toOffsetDateTime(),
          NOON.toInstant(),
          Duration.ofNanos(1001),
          new BigDecimal("1.50"),
          Set.of(Genre.CRIME),
          Map.of(3L, List.of(new Circle(0.1), new Dot())),
          5L);

  @BeforeAll
  static void start() {
    instance =
        RIG.start(List.of(Typed.class), "ringway.embedded=true", "ringway.defaults.compress=true");
    typed = instance.context().getBean(Typed.class);
  }

  @BeforeEach
  void beginEmpty() {
    instance.cache("typed").clear();
  }

  private static <T> void comesBack(T value, T other, Function<T, ?> method) {
    Object computed = method.apply(value);
    assertThat(method.apply(other)).isEqualTo(computed);
  }

  @Test
  void valuesComeBackAsTheirDeclaredTypes() {
    comesBack(List.of(EDITION, EDITION, EDITION), List.of(), typed::list);
    comesBack(AUTHOR, null, typed::optional);
    comesBack(1L, 2L, typed::number);
    comesBack(List.of(1L), List.of(), typed::all);
    comesBack(List.of(1L), List.of(), typed::iterable);
    comesBack(new Page<>(List.of(1L)), null, page -> typed.page(page).join());
    comesBack(
        List.of(AUTHOR), List.<Author>of(), authors -> typed.flux(authors).collectList().block());
  }

  @Test
  void anEmptyOptionalIsCachedUntilAPutFillsIt() {
    comesBack(null, AUTHOR, typed::optional);
    typed.save(AUTHOR);
    assertThat(typed.optional(null)).contains(AUTHOR);
  }

  @Test
  void aClassNeedsNoConstructorOrSetterAndKeepsItsSubclass() {
    for (Animal animal : List.of(new Animal(2, "cat"), new Dog())) {
      beginEmpty();
      typed.animal(animal);
      assertThat(typed.animal(null))
          .hasSameClassAs(animal)
          .usingRecursiveComparison()
          .isEqualTo(animal);
    }
  }

  static Stream<Object> undeclared() {
    return Stream.of(
        EDITION,
        1L,
        1.5f,
        'c',
        Genre.CRIME,
        NOON,
        new UUID(1, 2),
        new BigDecimal("1.0"),
        new byte[] {1},
        new long[] {1},
        new Author[] {AUTHOR},
        List.of(AUTHOR, 2L),
        Stream.of(1, null).toList(),
        Arrays.asList(1L),
        Set.of("a"),
        Map.of("a", NOON),
        new TreeMap<>(Map.of("a", 1L)),
        new Page<>(List.of(1L)));
  }

  @ParameterizedTest
  @MethodSource("undeclared")
  void anUndeclaredValueKeepsItsClass(Object value) {
    typed.any(List.of(value));
    assertThat(((List<?>) typed.any(List.of("not cached"))).get(0)).isEqualTo(value);
  }

  @Test
  void aValuePutByHandIsReadByAMethodAndTheReverse() {
    instance.cache("typed").put("optional", AUTHOR);
    typed.list(List.of(EDITION));

    assertThat(typed.optional(null)).contains(AUTHOR);
    assertThat(instance.cache("typed").get("list").get()).isEqualTo(List.of(EDITION));
  }

  static final class Unpriced {
    final List<String> tags = List.of("tea");
  }

  static final class Priced {
    List<String> tags;
    long cents;
  }

  @Test
  void anObjectWhoseClassHasGainedAFieldIsUnreadable() {
    JsonMapper mapper = FieldByField.mapper().build();
    String stored = mapper.writeValueAsString(List.of(new Unpriced()));

    assertThat(mapper.readValue(stored, Unpriced[].class)[0].tags).containsExactly("tea");
    assertThatThrownBy(() -> mapper.readValue(stored, Priced[].class))
        .hasMessageContaining("Priced have changed");
  }

  @Test
  void aListOfAnotherElementIsAMiss() {
    typed.list(List.of(EDITION));
    assertThat(typed.otherList(List.of(AUTHOR))).containsExactly(AUTHOR);
  }

  @Test
  void whatCannotBeCachedIsReturnedAndLogged() {
    Object opaque = List.of(new Object());

    String log =
        Output.during(
            () -> assertThat(instance.cache("opaque").get(1, () -> opaque)).isSameAs(opaque));

    assertThat(instance.cache("opaque").get(1)).isNull();
    assertThat(log).contains("In cache 'opaque'", "transient");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      TRAP | {}
      java.util.List<TRAP> | []
      java.lang.Object | {"@class":"TRAP"}
      java.lang.Object | ["[LTRAP;",[]]
      java.lang.Object | ["java.util.ArrayList<TRAP>",[]]
      java.lang.Object | ["java.lang.Class","TRAP"]
      """)
  void bytesCannotLoadAClassThatIsNotAllowed(String type, String json) {
    ValueJson strict = new ValueJson(List.of("dev.ringway.spr"), null, builder -> {});
    String trap = ValuesTest.class.getName() + "$Trap";
    var stored =
        new Stored.Value(type.replace("TRAP", trap), json.replace("TRAP", trap).getBytes(UTF_8));

    assertThatThrownBy(() -> strict.read(stored, strict.typeOf(Object.class)))
        .hasMessageContaining("ringway.allowed-packages");
    assertThat(WAS_LOADED).isFalse();
  }
}
