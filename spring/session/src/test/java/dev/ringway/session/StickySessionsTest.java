package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.balance.Strategy;
import dev.ringway.edge.proxy.HashKey;
import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Rig;
import dev.ringway.session.store.LocalStore;
import jakarta.servlet.http.HttpSession;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StickySessionsTest extends StoredSessionContract {
  @Override
  List<List<String>> instances() {
    return Collections.nCopies(2, List.of("ringway.session.store=sticky"));
  }

  @Override
  boolean isSticky() {
    return true;
  }

  @Test
  void theHashOfTheSourceKeepsAClientWithItsSession() {
    var hashing =
        rig.edge(apps, group -> group.balancedBy(Strategy.HASH, HashKey.SOURCE, null), null);
    Browser browser = new Browser(Rig.portOf(hashing));

    browser.logIn("ada");

    assertThat(browser.cookies).containsOnlyKeys(Browser.SESSION);
    assertThat(Stream.generate(() -> browser.get("/account").body()).limit(4))
        .containsOnly("Hello, ada");
  }

  @Test
  void aDrainingServerKeepsItsSessionsAndGetsNoNewOnes() {
    Browser regular = browser().set("a", 1);
    Rig.App draining = appOf(regular);
    LocalStore sessions = draining.context().getBean(LocalStore.class);
    long before = sessions.count();
    var backend =
        edge.groups().get(0).backends().stream()
            .filter(each -> each.id().equals(regular.cookies.get("server")))
            .findAny()
            .orElseThrow();

    backend.setDraining(true);
    try {
      assertThat(Stream.generate(() -> appOf(browser().set("a", 2))).limit(3))
          .doesNotContain(draining);
      assertThat(regular.read("a")).isEqualTo("1");
      regular.change(HttpSession::invalidate);
      assertThat(sessions.count()).isEqualTo(before - 1);
    } finally {
      backend.setDraining(false);
    }
  }
}
