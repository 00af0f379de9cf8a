package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Rig;
import dev.ringway.testkit.FaultProxy;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class ServerSessionsTest {
  @Nested
  class OnNodes extends StoredSessionContract {
    private FaultProxy toNode;

    @Override
    List<List<String>> instances() {
      toNode = rig.own(FaultProxy.to(rig.server(Rig.Backend.NODES)));
      return Collections.nCopies(2, List.of("ringway.servers=" + toNode.address()));
    }

    @Test
    void aLoggedInRequestThatChangesNothingSendsOneCommand() {
      Browser browser = browser();
      browser.logIn("ada");
      Map<String, Integer> sparse = new HashMap<>(1024);
      sparse.put("a", 1);
      browser.set("sizes", sparse);
      List<String> sent = new CopyOnWriteArrayList<>();
      toNode.holdRequestsIf(bytes -> !sent.add(bytes));

      assertThat(browser.get("/account").body()).isEqualTo("Hello, ada");
      assertThat(browser.read("sizes")).isEqualTo("{a=1}");

      toNode.holdNoMore();
      assertThat(String.join("", sent).split("rw-pinned/", -1)).hasSize(1 + 2);
    }

    @Test
    void aNodeThatCannotBeReachedIsA503AndTheLoginOutlastsIt() {
      Browser browser = browser();
      browser.logIn("ada");
      var saving = browser.holdRequest(request -> request.getSession().setAttribute("a", 1));
      toNode.holdRequestsIf(
          bytes -> {
            toNode.dropConnections();
            return false;
          });

      for (HttpResponse<String> failed : List.of(saving.finish(), browser.get("/account"))) {
        assertThat(failed.statusCode()).isEqualTo(503);
        assertThat(failed.headers().firstValue("Retry-After")).isPresent();
        assertThat(Browser.sessionCookiesOf(failed)).isEmpty();
      }

      toNode.holdNoMore();
      Rig.soon()
          .until(
              () ->
                  apps.stream()
                      .allMatch(
                          app -> browser.copyAt(app.port()).get("/account").statusCode() == 200));
    }
  }

  @Nested
  class OnMemcachedOfTheirOwn extends OnOtherServers {
    OnMemcachedOfTheirOwn() {
      super(Rig.Backend.MEMCACHED);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = ".*")
  class OnRedis extends OnOtherServers {
    OnRedis() {
      super(Rig.Backend.REDIS);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = ".*")
  class OnValkey extends OnOtherServers {
    OnValkey() {
      super(Rig.Backend.VALKEY);
    }
  }

  abstract static class OnOtherServers extends StoredSessionContract {
    private final Rig.Backend backend;

    OnOtherServers(Rig.Backend backend) {
      this.backend = backend;
    }

    @Override
    List<List<String>> instances() {
      return Collections.nCopies(
          2,
          List.of(
              "ringway.session.ring.backend=" + backend.kind,
              "ringway.session.ring.timeout=" + Rig.PATIENT,
              "ringway.session.ring.servers="
                  + Rig.addresses(rig.server(backend), rig.server(backend))));
    }
  }
}
