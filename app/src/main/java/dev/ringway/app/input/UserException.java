package dev.ringway.app.input;

import java.util.List;
import java.util.stream.Collectors;

/** A failure that the user can fix. Its message is all that they see of it. */
public final class UserException extends RuntimeException {
  private final Failure failure;
  private final List<Problem> problems;

  public UserException(String causeAndFix) {
    this(Failure.FAILED, causeAndFix);
  }

  public UserException(Failure failure, String causeAndFix) {
    super(causeAndFix);
    this.failure = failure;
    this.problems = List.of();
  }

  /** Its message has a line for each problem. */
  public UserException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.failure = Failure.CONFIGURATION;
    this.problems = List.copyOf(problems);
  }

  public Failure failure() {
    return failure;
  }

  /** Empty unless a file or a setting is at fault. */
  public List<Problem> problems() {
    return problems;
  }
}
