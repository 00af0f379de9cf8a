package dev.ringway.insight;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest {
  private final Insight insight = new Insight(1 << 15, 1, () -> 0, () -> 0);
  private long number;
  private int second;
  private int sampled;

  @Test
  void aHotKeyIsFoundAmongMillionsFromAFewSamplesAndForgottenWhenItCools() {
    run(15, 1_000_000, request -> request % 10 == 0 ? "hot" : "key:" + request);

    assertThat(sampled).isLessThan(15 * 700);
    assertThat(insight.keys().hot())
        .singleElement()
        .satisfies(
            hot -> {
              assertThat(hot.key()).isEqualTo("hot");
              assertThat(hot.share()).isCloseTo(0.1, within(0.015));
              assertThat(hot.perSecond()).isCloseTo(100_000, withinPercentage(15));
            });

    run(21, 3, request -> "rare");
    assertThat(insight.keys().hot()).extracting(KeyReport.Hot::key).containsExactly("rare");
  }

  @Test
  void largeKeysAreTheLargestOfTheLastMinutesAtTheirLatestSize() {
    for (int bytes = 1; bytes <= 1000; bytes++) {
      offer("key:" + bytes, bytes);
    }
    offer("key:1000", 990);
    assertThat(insight.keys().large()).hasSize(20).first().extracting("key").isEqualTo("key:999");

    insight.tick(300);
    offer("small", 5);
    assertThat(insight.keys().large()).hasSize(20);
    insight.tick(600);
    assertThat(insight.keys().large()).containsExactly(new KeyReport.Large("small", 5, "s0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          user:17                                          | user:17
          user_profile_settings_1234567                    | user_profile_settings_1234567
          getUserProfileById:1234567890123456789           | getUserProfileById:1234567890123456789
          assessment:author:7                              | assessment:author:7
          <script>                                         | <script>
          rw-pinned/app/abc                                | rw-pinned/***
          spring:session:sessions:short                    | spring:session:***
          :1:django.contrib.sessions.cacheabcdef           | :1:django.contrib.sessions.***
          PHPREDIS_SESSION:abcdefgh                        | PHPREDIS_SESSION:***
          memc.sess.key.abcdefgh                           | memc.sess.***
          cart:550e8400-e29b-41d4-a716-446655440000:items  | cart:550e***:items
          laravel:Qm3ZxTbLw0pRkYv8NcHs2JdUfAeGiOy5XqWnMlVt | laravel:Qm3Z***
          v/d41d8cd98f00b204e9800998ecf8427e               | v/d41d***
          app/v2/user/12/img/3                             | app/v2/user/12/img/3
          u:kP3x_Lq9-ZmT4a_Rw7Bn-Yc2                       | u:kP3x***
          """)
  void secretsAreHiddenAndOrdinaryKeysAreNot(String key, String shown) {
    assertThat(KeyText.of(keyOf(key))).isEqualTo(shown);
  }

  @Test
  void anyBytesAreShownShortAndPrintable() {
    assertThat(KeyText.of(keyOf("a\0\u001b[2J\\ÿ"))).isEqualTo("a\\x00\\x1b[2J\\x5c\\xff");
    assertThat(KeyText.of(keyOf("k".repeat(1_000_000)))).isEqualTo("k".repeat(200) + "...");
    assertThat(KeyText.of(keyOf("\n".repeat(100)))).hasSizeLessThan(210).endsWith("...");
  }

  private void run(int seconds, int perSecond, LongFunction<String> keys) {
    for (int i = 0; i < seconds; i++) {
      for (long end = number + perSecond; number < end; number++) {
        if (insight.hotKeys().wants(number)) {
          insight.hotKeys().add(keyOf(keys.apply(number)));
          sampled++;
        }
      }
      insight.tick(++second);
    }
  }

  private void offer(String key, int bytes) {
    if (insight.largeKeys().wants(bytes)) {
      insight.largeKeys().add(keyOf(key), bytes);
    }
  }

  private static SampledKey keyOf(String text) {
    return SampledKey.of(text.getBytes(ISO_8859_1), 0, text.length(), 0, "s0");
  }
}
