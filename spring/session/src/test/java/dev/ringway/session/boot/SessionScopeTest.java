package dev.ringway.session.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.session.rig.Rig;
import dev.ringway.spring.RingwayAutoConfiguration;
import jakarta.annotation.PreDestroy;
import jakarta.servlet.Filter;
import jakarta.servlet.http.Cookie;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.mock.web.MockFilterConfig;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.web.context.annotation.SessionScope;
import org.springframework.web.filter.RequestContextFilter;

/** Beans of the session's scope, as applications write them for a container's sessions. */
class SessionScopeTest {
  private final WebApplicationContextRunner application =
      new WebApplicationContextRunner()
          .withUserConfiguration(Beans.class)
          .withConfiguration(
              AutoConfigurations.of(RingwayAutoConfiguration.class, SessionAutoConfiguration.class))
          .withPropertyValues(
              "ringway.session.store=cookie",
              "ringway.session.keys=" + Rig.KEY,
              "ringway.allowed-packages=dev.ringway.session.boot");
  private Cookie[] cookies = {};

  static final class Orders {
    final List<String> placed = new ArrayList<>();
  }

  static class Basket {
    private final List<String> items = new ArrayList<>();
    private final Orders orders;

    Basket(Orders orders) {
      this.orders = orders;
    }

    void add(String item) {
      items.add(item);
    }

    void order() {
      orders.placed.addAll(items);
    }
  }

  static class Checkout {
    private final Basket basket;
    private final Supplier<String> gifts;

    Checkout(Basket basket, Supplier<String> gifts) {
      this.basket = basket;
      this.gifts = gifts;
    }

    void addGift() {
      basket.add(gifts.get());
    }
  }

  static class Upload {
    private int parts;

    int addPart() {
      return ++parts;
    }

    @PreDestroy
    void discard() {}
  }

  static class Beans {
    @Bean
    @Lazy
    Orders orders() {
      return new Orders();
    }

    /** A dynamic proxy, as Spring Data's repositories are. */
    @Bean
    @SuppressWarnings("unchecked")
    Supplier<String> gifts() {
      Supplier<String> target = () -> "biscuit";
      return (Supplier<String>) new ProxyFactory(target).getProxy();
    }

    @Bean
    @SessionScope
    Basket basket(Orders orders) {
      return new Basket(orders);
    }

    @Bean
    @SessionScope
    Checkout checkout(Basket basket, Supplier<String> gifts) {
      return new Checkout(basket, gifts);
    }

    @Bean
    @SessionScope
    Upload upload() {
      return new Upload();
    }
  }

  private <T> void request(ApplicationContext server, Class<T> type, Consumer<T> work)
      throws Exception {
    Filter sessions = server.getBean(FilterRegistrationBean.class).getFilter();
    sessions.init(new MockFilterConfig());
    var request = new MockHttpServletRequest();
    var response = new MockHttpServletResponse();
    request.setCookies(cookies);
    sessions.doFilter(
        request,
        response,
        (in, out) ->
            new RequestContextFilter()
                .doFilter(in, out, (scoped, unused) -> work.accept(server.getBean(type))));
    assertThat(response.getStatus()).isEqualTo(200);
    if (response.getCookies().length > 0) {
      cookies = response.getCookies();
    }
  }

  @Test
  void whatWasInjectedIsTheOwnBeanOfWhicheverServerReadsTheSession() {
    application.run(
        first -> {
          request(first, Basket.class, basket -> basket.add("tea"));
          request(first, Checkout.class, Checkout::addGift);
        });
    application.run(
        second -> {
          request(second, Checkout.class, Checkout::addGift);
          request(second, Basket.class, Basket::order);

          assertThat(second.getBean(Orders.class).placed)
              .containsExactly("tea", "biscuit", "biscuit");
        });
  }

  @Test
  void aServiceIsNotCopiedIntoTheSession() {
    application.run(
        server -> {
          request(server, Basket.class, basket -> basket.add("tea"));
          request(server, Basket.class, Basket::order);

          assertThat(server.getBean(Orders.class).placed).containsExactly("tea");
        });
  }

  @Test
  void aBeanWithADestroyMethodIsKept() {
    application.run(
        server -> {
          request(server, Upload.class, Upload::addPart);
          request(server, Upload.class, upload -> assertThat(upload.addPart()).isEqualTo(2));
        });
  }
}
