package dev.ringway.example.feed;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Spring Security itself takes the posts to /login and /logout. */
@Controller
class AccountController {
  private final Accounts accounts;

  AccountController(Accounts accounts) {
    this.accounts = accounts;
  }

  @GetMapping("/login")
  String logInForm() {
    return "login";
  }

  @GetMapping("/signup")
  String signUpForm() {
    return "signup";
  }

  @PostMapping("/signup")
  String signUp(@RequestParam String username, @RequestParam String password, Model model) {
    try {
      accounts.signUp(username, password);
      return "redirect:/login?created";
    } catch (RefusedException refusal) {
      model.addAttribute("problem", refusal.getMessage()).addAttribute("username", username);
      return "signup";
    }
  }
}
