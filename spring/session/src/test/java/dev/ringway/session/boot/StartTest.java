package dev.ringway.session.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.session.rig.Rig;
import dev.ringway.spring.RingwayAutoConfiguration;
import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Ports;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.mock.web.MockFilterConfig;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class StartTest {
  private final WebApplicationContextRunner application =
      new WebApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  RingwayAutoConfiguration.class, SessionAutoConfiguration.class));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "store=server                       | ringway.servers: sessions are kept on a ring",
        "store=cookie                       | no default; make one with: openssl rand -base64 32",
        "store=cookie keys=hunter2          | ringway.session.keys: key 1 is not 32 bytes",
        "store=sticky max-memory=10B        | ringway.session.max-memory: the sessions' memory is 10",
        "store=sticky stor=cookie           | [ringway.session.stor] were left unbound",
        "ring.servers=nowhere               | ringway.session.ring.servers: 'nowhere' is not"
      })
  void aWrongPropertyStopsTheStartWithTheFix(String properties, String fix) {
    application
        .withPropertyValues(
            Stream.of(properties.split(" ", -1))
                .map("ringway.session."::concat)
                .toArray(String[]::new))
        .run(
            context ->
                assertThat(NestedExceptionUtils.getMostSpecificCause(context.getStartupFailure()))
                    .hasMessageContaining(fix)
                    .hasMessageNotContaining("hunter2"));
  }

  @Test
  void noneLeavesSessionsToTheContainer() {
    application
        .withPropertyValues("ringway.session.store=none")
        .run(
            context ->
                assertThat(context.getBean(FilterRegistrationBean.class).isEnabled()).isFalse());
  }

  @Test
  void springBootsOwnSettingsApplyAndStickySessionsAreCounted() {
    application
        .withPropertyValues(
            "ringway.session.store=STICKY",
            "server.servlet.session.timeout=90",
            "server.servlet.session.cookie.same-site=strict")
        .run(
            context -> {
              Filter filter = context.getBean(FilterRegistrationBean.class).getFilter();
              var meters = new SimpleMeterRegistry();
              context.getBean(MeterBinder.class).bindTo(meters);
              var response = new MockHttpServletResponse();

              filter.init(new MockFilterConfig());
              filter.doFilter(
                  new MockHttpServletRequest(),
                  response,
                  (in, out) ->
                      out.getWriter()
                          .print(((HttpServletRequest) in).getSession().getMaxInactiveInterval()));

              assertThat(response.getContentAsString()).isEqualTo("90");
              assertThat(response.getHeader("Set-Cookie")).contains("SameSite=Strict");
              assertThat(meters.get("ringway.sessions.live").gauge().value()).isEqualTo(1);
            });
  }

  @Test
  void theManualsPropertiesStartAnApplication() throws IOException {
    String manual = Files.readString(Checkout.root().resolve("docs/sessions.md"));
    List<String> examples =
        Pattern.compile("```properties\n(.*?)```", Pattern.DOTALL)
            .matcher(manual)
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(examples).hasSizeGreaterThan(3);
    for (String example : examples) {
      // No client dials the manual's servers.
      String local =
          example.replaceAll(
              "(?m)(servers|listen|members)=.*$", "$1=" + Rig.addresses(Ports.free()));
      application
          .withPropertyValues(
              local.replaceAll("\\$\\{SESSION_\\w+}", Rig.KEY).lines().toArray(String[]::new))
          .run(context -> assertThat(context).hasSingleBean(FilterRegistrationBean.class));
    }
  }
}
