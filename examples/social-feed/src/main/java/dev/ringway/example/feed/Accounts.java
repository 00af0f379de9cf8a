package dev.ringway.example.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Service;

@Service
class Accounts implements UserDetailsService {
  private static final Pattern NAME = Pattern.compile("[a-z0-9_]{1,20}");
  private static final int MIN_PASSWORD_LENGTH = 8;

  /** All that bcrypt takes. */
  private static final int MAX_PASSWORD_BYTES = 72;

  private final JdbcClient database;
  private final PasswordEncoder passwords;

  Accounts(JdbcClient database, PasswordEncoder passwords) {
    this.database = database;
    this.passwords = passwords;
  }

  /** Returns the name as it is stored, if an account could have it. */
  static Optional<String> parseName(String typed) {
    return Optional.of(typed.strip().toLowerCase(Locale.ROOT)).filter(NAME.asMatchPredicate());
  }

  void signUp(String typedName, String password) {
    String name =
        parseName(typedName)
            .orElseThrow(
                () -> new RefusedException("A name has 1 to 20 letters, digits or underscores."));
    if (password.length() < MIN_PASSWORD_LENGTH
        || password.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
      throw new RefusedException("A password has at least 8 characters, and at most 72 bytes.");
    }
    try {
      database
          .sql("INSERT INTO accounts (name, password_hash) VALUES (?, ?)")
          .params(name, passwords.encode(password))
          .update();
    } catch (DuplicateKeyException taken) {
      throw new RefusedException("That name is taken. Choose another.");
    }
  }

  boolean exists(String name) {
    return find(name).isPresent();
  }

  @Override
  public UserDetails loadUserByUsername(String typedName) {
    return parseName(typedName)
        .flatMap(this::find)
        .orElseThrow(() -> new UsernameNotFoundException("no such account"));
  }

  private Optional<UserDetails> find(String name) {
    return database
        .sql("SELECT password_hash FROM accounts WHERE name = ?")
        .param(name)
        .query((row, index) -> User.withUsername(name).password(row.getString(1)).build())
        .optional();
  }
}
