package dev.ringway.session.attribute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.ringway.session.shop.Cart;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.URI;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;

class AttributeCodecTest {
  private static final AtomicInteger GADGETS_RUN = new AtomicInteger();

  private final AttributeCodec codec = codecFor("dev.ringway.session");

  record Point(int x, int y) {}

  record Route(Set<Point> stops, Map<Point, String> names, Optional<Point> end) {}

  static class Base {
    private String name = "base";
  }

  static final class Folder extends Base {
    private final String name;
    final List<Folder> children = new ArrayList<>();
    Folder parent;
    transient Thread worker = Thread.currentThread();

    Folder(String name) {
      this.name = name;
    }

    String names() {
      return super.name + "/" + name;
    }
  }

  static final class Gadget implements Serializable {
    private static final long serialVersionUID = 1;

    private Object readResolve() {
      GADGETS_RUN.incrementAndGet();
      return this;
    }
  }

  static final class Version1 {
    String kept = "kept";
    String dropped = "dropped";
  }

  static final class Version2 {
    String kept;
    String added = "unset, since no constructor runs";
  }

  private static AttributeCodec codecFor(String... packages) {
    return new AttributeCodec(List.of(packages), AttributeCodecTest.class.getClassLoader());
  }

  /** Reads it as another server would, which has never seen its classes. */
  private Object copyOf(Object value) throws IOException {
    byte[] bytes = codec.encode(value);
    codec.verify(bytes);
    return codecFor("dev.ringway.session").decode(bytes);
  }

  private static byte[] renamed(byte[] encoded, String from, String to) {
    return new String(encoded, ISO_8859_1).replace(from, to).getBytes(ISO_8859_1);
  }

  static Stream<Object> values() {
    return Stream.of(
        "",
        "Grüße 😀",
        "half \ud83d",
        1,
        2L,
        true,
        1.5,
        'c',
        int.class,
        new BigDecimal("1.50"),
        new UUID(1, 2),
        Locale.GERMANY,
        TimeUnit.DAYS,
        URI.create("/a?b"),
        ZonedDateTime.of(2027, 1, 4, 0, 0, 0, 0, ZoneId.of("Europe/Paris")),
        new GregorianCalendar(TimeZone.getTimeZone("Europe/Paris")),
        new ConcurrentHashMap<>(Map.of(1L, List.of("a"))),
        EnumSet.of(TimeUnit.DAYS),
        new Route(
            Set.of(new Point(1, 2)),
            Map.of(new Point(3, 4), "home"),
            Optional.of(new Point(5, 6))));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueComesBackEqual(Object value) throws IOException {
    assertThat(copyOf(value)).isEqualTo(value);
  }

  @Test
  void anObjectThatIsNotSerializableComesBackWithItsShapeButNoTransientField() throws IOException {
    Folder root = new Folder("root");
    root.children.add(new Folder("child"));
    root.children.get(0).parent = root;

    Folder copy = (Folder) copyOf(root);

    assertThat(copy.names()).isEqualTo("base/root");
    assertThat(copy.children.get(0).parent).isSameAs(copy);
    assertThat(copy.worker).isNull();
    assertThat((Cart[]) copyOf(new Cart[] {new Cart().add("tea")}))
        .extracting(Cart::toString)
        .containsExactly("[tea]");
  }

  @Test
  void suchAClassMayGainAndLoseFields() throws IOException {
    var read =
        (Version2) codec.decode(renamed(codec.encode(new Version1()), "Version1", "Version2"));

    assertThat(read.kept).isEqualTo("kept");
    assertThat(read.added).isNull();
  }

  @Test
  void aClassThatIsNotAllowedIsNeitherWrittenNorRead() throws IOException {
    AttributeCodec strict = codecFor("dev.ringway.sess");

    assertThatIOException()
        .isThrownBy(() -> strict.encode(List.of(new Gadget())))
        .withMessageContaining("allowed-packages");
    for (Object value :
        List.of(List.of(new Gadget()), new Gadget[] {new Gadget()}, new Point(1, 2))) {
      byte[] planted = codec.encode(value);
      assertThatIOException()
          .isThrownBy(() -> strict.decode(planted))
          .withMessageContaining("is not allowed");
    }
    assertThat(GADGETS_RUN).hasValue(0);
  }

  @Test
  void onlyTheApplicationsClassesAreFilledFieldByField() throws IOException {
    byte[] planted = renamed(codec.encode(new Object()), "java.lang.Object", "java.lang.Thread");

    assertThatIOException()
        .isThrownBy(() -> codec.decode(planted))
        .withMessageContaining("no class of the application");
  }

  @Test
  void whatCouldNotComeBackIsRefusedWithTheFix() {
    Folder looped = new Folder("looped");
    looped.children.add(looped);
    Object proxy =
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Runnable.class}, (a, b, c) -> null);
    Runnable lambda = () -> {};

    assertThatIOException()
        .isThrownBy(() -> copyOf(looped))
        .withMessageContaining("make their classes Serializable");
    assertThatIOException().isThrownBy(() -> copyOf(proxy)).withMessageContaining("transient");
    assertThatIOException().isThrownBy(() -> copyOf(lambda)).withMessageContaining("transient");
    assertThatIOException().isThrownBy(() -> copyOf(nested(300))).withMessageContaining("200 deep");
    assertThatIOException()
        .isThrownBy(() -> copyOf(nested(100_000)))
        .withMessageContaining("200 deep");
  }

  private static Object nested(int depth) {
    Object value = "";
    for (int i = 0; i < depth; i++) {
      value = new Object[] {value};
    }
    return value;
  }

  @Test
  void aFailedLoginsExceptionIsSmallAndHoldsNoPassword() throws IOException {
    var failure = new BadCredentialsException("Bad credentials", new IOException("no database"));
    failure.setAuthenticationRequest(
        UsernamePasswordAuthenticationToken.unauthenticated("ada", "sesame"));

    assertThat(new String(codec.encode(failure), ISO_8859_1))
        .hasSizeLessThan(1000)
        .doesNotContain("sesame");
    assertThat((Throwable) copyOf(failure))
        .hasMessage("Bad credentials")
        .cause()
        .hasMessageContaining("no database");
  }

  @Test
  void damagedBytesFailInOneWayOnly() throws IOException {
    byte[] whole = codec.encode(List.of(new Cart().add("tea"), new HashMap<>(Map.of(1, 2))));
    Random random = new Random(3);
    int failures = 0;

    for (int i = 0; i < 1000; i++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
      try {
        codec.decode(damaged);
      } catch (IOException expected) {
        failures++;
      }
    }

    assertThat(failures).isGreaterThan(500);
  }
}
