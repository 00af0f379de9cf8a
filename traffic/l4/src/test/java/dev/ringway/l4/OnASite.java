package dev.ringway.l4;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** A base for tests that send real packets. Those of one class share a site. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnASite {
  Site site;

  @BeforeAll
  void buildSite() {
    site = new Site();
  }

  @AfterEach
  void removeRules() {
    site.reset();
  }

  @AfterAll
  void removeSite() {
    if (site != null) {
      site.close();
    }
  }
}
