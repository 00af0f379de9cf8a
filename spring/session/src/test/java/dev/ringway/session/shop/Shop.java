package dev.ringway.session.shop;

import dev.ringway.session.rig.Scripts;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.context.annotation.SessionScope;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** An ordinary application, which knows nothing of Ringway. Any name logs in with "sesame". */
@SpringBootApplication(proxyBeanMethods = false)
public class Shop {
  static final class Customer extends User {
    final Cart lastOrder = new Cart();

    Customer(String name) {
      super(name, "{noop}sesame", AuthorityUtils.createAuthorityList("ROLE_CUSTOMER"));
    }
  }

  public record Order(int quantity) {}

  @Bean
  SecurityFilterChain security(HttpSecurity http) {
    return http.authorizeHttpRequests(
            paths -> paths.requestMatchers("/account").hasRole("CUSTOMER").anyRequest().permitAll())
        .formLogin(Customizer.withDefaults())
        .build();
  }

  @Bean
  UserDetailsService customers() {
    return Customer::new;
  }

  @Component
  @SessionScope
  static class History {
    private final List<String> pages = new ArrayList<>();

    List<String> visit(String page) {
      pages.add(page);
      return pages;
    }
  }

  @Controller
  static class Pages {
    private final History history;

    Pages(History history) {
      this.history = history;
    }

    @GetMapping("/account")
    @ResponseBody
    String account(Principal user) {
      return "Hello, " + user.getName();
    }

    @GetMapping("/token")
    @ResponseBody
    String token(CsrfToken token) {
      return token.getToken();
    }

    @GetMapping("/visit")
    @ResponseBody
    String visit(@RequestParam String page) {
      return history.visit(page).toString();
    }

    @GetMapping("/later")
    @ResponseBody
    Callable<String> later(HttpSession session, @RequestParam(defaultValue = "1") int times) {
      return () -> {
        session.setAttribute("later", "done".repeat(times));
        return "ok";
      };
    }

    @PostMapping("/order")
    String order(
        @ModelAttribute("order") Order order, BindingResult errors, RedirectAttributes next) {
      next.addFlashAttribute("cart", new Cart().add("tea")).addFlashAttribute("errors", errors);
      return "redirect:/ordered";
    }

    @GetMapping("/ordered")
    @ResponseBody
    String ordered(Model model) {
      return model.getAttribute("errors") instanceof BindingResult errors
          ? model.getAttribute("cart") + " " + errors.getFieldError().getField()
          : "nothing";
    }

    @GetMapping(Scripts.PATH)
    void script(HttpServletRequest request, HttpServletResponse response) throws IOException {
      Scripts.run(request, response);
    }

    /** As many applications have it. */
    @ExceptionHandler
    @ResponseStatus(HttpStatus.CONFLICT)
    @ResponseBody
    String anyFailure(RuntimeException failure) {
      return failure.toString();
    }
  }
}
