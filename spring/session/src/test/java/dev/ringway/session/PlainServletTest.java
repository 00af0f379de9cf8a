package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.session.rig.Browser;
import dev.ringway.session.rig.Rig;
import dev.ringway.session.rig.Scripts;
import dev.ringway.session.shop.Cart;
import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.ScratchFolder;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.scan.StandardJarScanner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockFilterConfig;

/** Deploys the manual's {@code web.xml} in Tomcat, with no Spring context. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PlainServletTest {
  private static final String WEB_XML =
      """
      <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
        <absolute-ordering/>
        %s
        <servlet>
          <servlet-name>script</servlet-name>
          <servlet-class>%s</servlet-class>
          <async-supported>true</async-supported>
        </servlet>
        <servlet-mapping><servlet-name>script</servlet-name><url-pattern>/script</url-pattern></servlet-mapping>
        <session-config>
          <session-timeout>45</session-timeout>
          <cookie-config><name>SHOP</name></cookie-config>
        </session-config>
      </web-app>
      """;

  private final Rig rig = new Rig();
  private int first;
  private int second;

  public static final class ScriptServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      Scripts.run(request, response);
    }
  }

  @BeforeAll
  void deploy() throws Exception {
    String manual = Files.readString(Checkout.root().resolve("docs/sessions.md"));
    Matcher filter = Pattern.compile("```xml\n(<filter>.*?)```", Pattern.DOTALL).matcher(manual);
    assertThat(filter.find()).isTrue();
    int node = rig.server(Rig.Backend.NODES);
    String webXml =
        WEB_XML.formatted(
            filter
                .group(1)
                .replace("127.0.0.1:7101", Rig.addresses(node))
                .replace("</filter>", patience() + "</filter>"),
            ScriptServlet.class.getName());
    first = tomcat(webXml);
    second = tomcat(webXml);
  }

  private static String patience() {
    return "<init-param><param-name>timeout-ms</param-name><param-value>30000</param-value></init-param>";
  }

  private int tomcat(String webXml) throws Exception {
    Path home = rig.own(ScratchFolder.create()).path();
    Path classes =
        Files.createDirectories(home.resolve("shop/WEB-INF/classes/dev/ringway/session/shop"));
    Files.writeString(home.resolve("shop/WEB-INF/web.xml"), webXml);
    for (String name : List.of("Cart.class", "Cart$Line.class")) {
      try (InputStream compiled = Cart.class.getResourceAsStream(name)) {
        Files.copy(compiled, classes.resolve(name));
      }
    }
    Tomcat tomcat = new Tomcat();
    tomcat.setSilent(true);
    tomcat.setBaseDir(home.toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.setAddDefaultWebXmlToWebapp(false);
    var shop = (StandardContext) tomcat.addWebapp("", home.resolve("shop").toString());
    shop.setClearReferencesThreadLocals(false);
    shop.setClearReferencesRmiTargets(false);
    ((StandardJarScanner) shop.getJarScanner()).setScanClassPath(false);
    tomcat.start();
    rig.own(tomcat::destroy);
    rig.own(tomcat::stop);
    return tomcat.getConnector().getLocalPort();
  }

  @AfterAll
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void theApplicationsOwnClassesAndSessionSettingsNeedNoSetUp() {
    Browser browser = new Browser(first);

    browser.run(
        (request, response) -> {
          Class<?> type =
              request.getServletContext().getClassLoader().loadClass(Cart.class.getName());
          Object cart = type.getConstructor().newInstance();
          request.getSession().setAttribute("cart", cart);
          return type.getMethod("add", String.class).invoke(cart, "tea");
        });

    assertThat(browser.cookies).containsOnlyKeys("SHOP");
    assertThat(browser.copyAt(second).read("cart")).isEqualTo("[tea]");
    assertThat(browser.inSession(HttpSession::getMaxInactiveInterval)).isEqualTo("2700");
  }

  @Test
  void anAsynchronousRequestSavesWhenItCompletes() {
    Browser browser = new Browser(first);
    var started = new CompletableFuture<AsyncContext>();
    var answer =
        browser.start(
            (request, response) -> {
              AsyncContext later = request.startAsync();
              later.start(() -> started.complete(later));
              return null;
            },
            HttpResponse.BodyHandlers.ofString());

    AsyncContext later = started.orTimeout(1, TimeUnit.MINUTES).join();
    ((HttpServletRequest) later.getRequest()).getSession().setAttribute("step", 2);
    later.complete();
    answer.join();

    assertThat(browser.copyAt(second).read("step")).isEqualTo("2");
  }

  @Test
  void aReplicatedFilterIsAMemberUntilItIsDestroyed() throws ServletException {
    int port = Ports.free();
    var config = new MockFilterConfig("sessions");
    config.addInitParameter("store", "replicated");
    config.addInitParameter("listen", Rig.addresses(port));
    config.addInitParameter("members", Rig.addresses(port));
    config.addInitParameter("secret", Rig.KEY);
    SessionFilter filter = new SessionFilter();

    filter.init(config);
    try {
      assertThatThrownBy(() -> new SessionFilter().init(config))
          .isInstanceOf(ServletException.class)
          .hasMessageContaining("its port is taken");
    } finally {
      filter.destroy();
    }

    assertThat(Ports.isListening(port)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "store   | server          | list them as host:port",
        "store   | Cookie          | openssl rand -base64 32",
        "store   | replicated      | list each as host:port",
        "store   | disk            | use one of [server, cookie, sticky",
        "sever   | a:1             | there is no parameter 'sever'",
        "servers | ${NO_SUCH_NAME} | names a variable that is not set",
        "allowed-packages | *      | no package's name"
      })
  void aWrongParameterStopsTheStartWithTheFix(String name, String value, String fix) {
    var config = new MockFilterConfig("sessions");
    config.addInitParameter(name, value);

    assertThatThrownBy(() -> new SessionFilter().init(config))
        .isInstanceOf(ServletException.class)
        .hasMessageContaining(fix);
  }
}
