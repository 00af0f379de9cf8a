package dev.ringway.benchmarks.session;

import static java.util.Objects.requireNonNull;

import dev.ringway.testkit.Jvm;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/** Tomcat in a JVM of its own, with sessions that hold what a Spring Security login leaves. */
public final class SessionServer extends HttpServlet {
  private static final String CONTEXT = "SPRING_SECURITY_CONTEXT";

  static RealServer start(Side side, RealServer redis, Path folder) {
    int port = Ports.free();
    String home = folder.resolve(side.label).toString();
    return RealServer.start(
        Jvm.command(SessionServer.class.getName(), side.name(), "" + port, "" + redis.port(), home),
        port);
  }

  public static void main(String[] args) throws LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(args[3]);
    tomcat.setPort(Integer.parseInt(args[1]));
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
    Context context = tomcat.addContext("", null);
    FilterDef filter = new FilterDef();
    filter.setFilterName("sessions");
    filter.setFilter(Side.valueOf(args[0]).filter(Integer.parseInt(args[2])));
    context.addFilterDef(filter);
    FilterMap everywhere = new FilterMap();
    everywhere.setFilterName("sessions");
    everywhere.addURLPattern("/*");
    context.addFilterMap(everywhere);
    Tomcat.addServlet(context, "pages", new SessionServer()).addMapping("/*");
    tomcat.start();
    tomcat.getServer().await();
  }

  /** Answers 401 unless the session is that of the user whom the query names. */
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String user = request.getQueryString();
    if (request.getRequestURI().equals("/login")) {
      logIn(request, user);
    }
    HttpSession session = request.getSession(false);
    if (session == null
        || !(session.getAttribute(CONTEXT) instanceof SecurityContext context)
        || !user.equals(requireNonNull(context.getAuthentication()).getName())) {
      response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
      return;
    }
    if (request.getRequestURI().equals("/write")) {
      session.setAttribute("visits", (Integer) session.getAttribute("visits") + 1);
    }
    response.getOutputStream().print("Hello");
  }

  private static void logIn(HttpServletRequest request, String name) {
    var user = User.withUsername(name).password("").roles("USER").build();
    var login =
        UsernamePasswordAuthenticationToken.authenticated(user, null, user.getAuthorities());
    login.setDetails(new WebAuthenticationDetails(request));
    HttpSession session = request.getSession();
    session.setAttribute(CONTEXT, new SecurityContextImpl(login));
    session.setAttribute(
        "csrf", new DefaultCsrfToken("X-CSRF-TOKEN", "_csrf", UUID.randomUUID().toString()));
    session.setAttribute("visits", 0);
  }
}
