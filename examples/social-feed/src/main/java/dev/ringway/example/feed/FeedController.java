package dev.ringway.example.feed;

import dev.ringway.example.feed.Feeds.Feed;
import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
class FeedController {
  private final Feeds feeds;
  private final Posts posts;
  private final Follows follows;
  private final Notifications notifications;

  FeedController(Feeds feeds, Posts posts, Follows follows, Notifications notifications) {
    this.feeds = feeds;
    this.posts = posts;
    this.follows = follows;
    this.notifications = notifications;
  }

  @GetMapping("/")
  String home(Principal user, Model model, HttpServletRequest request) {
    String name = user.getName();
    List<Post> feed = feeds.of(name).map(Feed::posts).orElse(List.of());
    // The author sees a new post at once, even if it is still in the queue.
    if (model.getAttribute("queued") instanceof Post queued
        && feed.stream().anyMatch(post -> post.id().equals(queued.id()))) {
      model.addAttribute("queued", null);
    }
    model
        .addAttribute("user", name)
        .addAttribute("posts", feed)
        .addAttribute("following", follows.followedBy(name))
        .addAttribute("notifications", notifications.latest(name))
        .addAttribute("instance", request.getLocalPort());
    return "home";
  }

  /** Posts and follows are public, and so is every feed. */
  @GetMapping("/api/feeds/{name}")
  ResponseEntity<Feed> feed(@PathVariable String name) {
    return ResponseEntity.of(Accounts.parseName(name).flatMap(feeds::of));
  }

  @PostMapping("/posts")
  String post(Principal user, @RequestParam String body, RedirectAttributes next) {
    try {
      Post post = Post.of(user.getName(), body);
      posts.submit(post);
      next.addFlashAttribute("queued", post);
    } catch (RefusedException refusal) {
      next.addFlashAttribute("problem", refusal.getMessage()).addFlashAttribute("draft", body);
    }
    return "redirect:/";
  }

  @PostMapping("/follows")
  String follow(
      Principal user,
      @RequestParam String name,
      @RequestParam boolean follow,
      RedirectAttributes next) {
    try {
      follows.set(user.getName(), name, follow);
    } catch (RefusedException refusal) {
      next.addFlashAttribute("problem", refusal.getMessage());
    }
    return "redirect:/";
  }
}
