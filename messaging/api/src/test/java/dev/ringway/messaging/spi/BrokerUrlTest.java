package dev.ringway.messaging.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerUrlTest {
  @Test
  void readsEveryPartAndShowsNoSecret() {
    BrokerUrl url =
        BrokerUrl.parse(" Artemis://ann:p%2Fa+s@s@one:1,[::1],two/path?tls=true&token=x%26y\r\n");

    assertThat(url.user()).isEqualTo("ann");
    assertThat(url.password()).isEqualTo("p/a+s@s");
    assertThat(url.addresses(9)).containsExactly("one:1", "[::1]:9", "two:9");
    assertThat(url.options()).isEqualTo(Map.of("tls", "true", "token", "x&y"));
    assertThat(url).hasToString("artemis://one:1,[::1],two/path");
  }

  @ParameterizedTest
  @CsvSource({
    "embedded:data/my broker,data/my broker",
    "embedded:///a,/a",
    "embedded://u:p@/jobs/shop@2/data,/jobs/shop@2/data",
    "embedded://u:p@/a?x=1,/a"
  })
  void aFolderNeedsNoHost(String text, String path) {
    assertThat(BrokerUrl.parse(text).path()).isEqualTo(path);
    assertThat(BrokerUrl.parse(text).hosts()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "secret",
        "artemis://ann:secret/x@host",
        "artemis://ann:12/secret@host",
        "artemis://ann:12?secret=@host",
        "artemis://ann:a@/secret@host",
        "artemis:ann:secret@host:1",
        "artemis://ann:secret%@host",
        "artemis://ann:secret@host:99999",
        "artemis://ann:secret@one,,two",
        "artemis://host?secret"
      })
  void aBadUrlIsRefusedWithoutBeingQuoted(String text) {
    assertThatThrownBy(() -> BrokerUrl.parse(text))
        .hasMessageContaining("cannot read the broker URL")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }
}
