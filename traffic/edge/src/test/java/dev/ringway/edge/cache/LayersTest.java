package dev.ringway.edge.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.edge.http.Failure;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayersTest {
  private static final String TAGGED = "Cache-Control: max-age=60 | Cache-Tag: sale";

  @RegisterExtension final Stage stage = new Stage();

  private final List<Layer> all = new ArrayList<>();

  /** An edge that fetches from its first parent, or else from the origin. */
  private final class Layer {
    final HttpCache cache = new HttpCache(CacheLimits.of(4 << 20), 2, stage.clock::get);
    final PurgeRelay relay = new PurgeRelay(cache, Stage.loop());
    final Handler handler;
    final Handler door = this::enter;
    volatile boolean cutOff;

    Layer(Layer... parents) {
      Handler next = parents.length == 0 ? stage.origin : parents[0].handler;
      handler = relay.over(cache.over(next, CachePolicy.DEFAULTS));
      follow("one secret", parents);
      all.add(this);
    }

    void enter(Request request, ResponseSink response) {
      if (cutOff) {
        response.abort(Failure.Kind.NEVER_SENT.because("no route"));
      } else {
        handler.handle(request, response);
      }
    }

    void follow(String secret, Layer... parents) {
      Map<String, Handler> doors = new HashMap<>();
      Stream.of(parents).forEach(parent -> doors.put("edge" + all.indexOf(parent), parent.door));
      relay.configure(secret, doors);
    }

    Answer get(String url) {
      stage.handler = handler;
      return stage.get(url);
    }

    boolean holds(String url) {
      stage.handler = handler;
      return stage.get(url, "Cache-Control: only-if-cached").status() == 200;
    }
  }

  @AfterEach
  void closeAll() {
    all.forEach(layer -> layer.relay.close());
  }

  private void fillAll() {
    List<Answer> answers = all.stream().map(layer -> layer.get("/a")).toList();
    while (stage.origin.waiting() > 0) {
      stage.origin.take().respond(200, "page", TAGGED);
    }
    answers.forEach(Answer::awaitEnd);
    await().until(() -> all.stream().allMatch(layer -> layer.holds("/a")));
  }

  @Test
  void theOriginSeesOneFetchHoweverManyEdgesAsk() {
    Layer parent = new Layer();
    List<Layer> children = Stream.generate(() -> new Layer(parent)).limit(4).toList();
    List<Answer> answers =
        IntStream.range(0, 20).mapToObj(each -> children.get(each % 4).get("/a")).toList();
    stage.origin.take().respond(200, "page", TAGGED);

    assertThat(answers).extracting(each -> each.awaitEnd().body()).containsOnly("page");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void aPurgeAtAnyEdgeReachesAll(int where) {
    Layer top = new Layer();
    Layer otherTop = new Layer();
    Layer middle = new Layer(top, otherTop);
    Layer otherMiddle = new Layer(otherTop, top);
    Layer bottom = new Layer(middle, otherMiddle);
    Layer otherBottom = new Layer(otherMiddle);
    fillAll();

    assertThat(all.get(where).relay.purge(Purge.tag("sale")).join()).isEmpty();

    assertThat(all.get(where).holds("/a")).isFalse();
    await()
        .until(
            () ->
                Stream.of(top, otherTop, middle, otherMiddle, bottom, otherBottom)
                    .noneMatch(each -> each.holds("/a")));
  }

  @Test
  void whatAChildFetchesWhileItsParentIsStillUnpurgedIsPurgedToo() {
    Layer parent = new Layer();
    Layer child = new Layer(parent);
    fillAll();
    FakeOrigin slowLink = new FakeOrigin();
    Handler postsAreSlow =
        (request, response) ->
            (request.method().equals(HttpMethod.POST) ? slowLink : parent.door)
                .handle(request, response);
    child.relay.configure("one secret", Map.of("edge0", postsAreSlow));

    CompletableFuture<List<String>> purged = child.relay.purge(Purge.url("/a"));
    await().until(() -> slowLink.waiting() == 1);
    assertThat(child.get("/a").body()).isEqualTo("page");
    FakeOrigin.Call post = slowLink.take();
    post.step(() -> parent.door.handle(post.request, post.response));

    assertThat(purged.join()).isEmpty();
    assertThat(child.holds("/a")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, PurgeFeed.MAX_ORDERS})
  void aChildThatWasCutOffCatchesUpOrElseForgetsEverything(int laterPurges) {
    Layer parent = new Layer();
    Layer child = new Layer(parent);
    fillAll();
    child.get("/b");
    stage.origin.take().respond(200, "page", TAGGED);
    parent.cutOff = true;
    assertThat(child.relay.purge(Purge.tag("none")).join())
        .containsExactly("parent edge0 did not confirm the purge: no route");
    parent.relay.purge(Purge.tag("ends-the-poll")).join();
    parent.relay.purge(Purge.url("/a")).join();
    IntStream.range(0, laterPurges)
        .mapToObj(each -> parent.relay.purge(Purge.tag("t" + each)))
        .toList()
        .forEach(CompletableFuture::join);

    parent.cutOff = false;
    await().until(() -> !child.holds("/a"));
    assertThat(child.holds("/b")).isEqualTo(laterPurges == 0);
  }

  @Test
  void withoutTheSecretNobodyPurgesOrReadsPurges() {
    Layer parent = new Layer();
    Layer child = new Layer(parent);
    fillAll();

    child.follow("another", parent);
    assertThat(child.relay.purge(Purge.url("/a")).join())
        .singleElement()
        .asString()
        .contains("give all layers the same");
    child.follow(null, parent);
    assertThat(child.relay.purge(Purge.url("/a")).join())
        .singleElement()
        .asString()
        .contains("was not purged");
    assertThat(parent.get(ParentLink.PATH).status()).isEqualTo(403);
    assertThat(parent.holds("/a")).isTrue();
  }

  @Test
  void aLoopOfParentsIsReported() {
    Layer one = new Layer();
    Layer other = new Layer(one);
    one.follow("one secret", other);

    assertThat(one.relay.purge(Purge.url("/a")).join())
        .singleElement()
        .asString()
        .contains("among its own parents");
  }
}
