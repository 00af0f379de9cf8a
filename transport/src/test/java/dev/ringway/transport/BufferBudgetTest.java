package dev.ringway.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BufferBudgetTest {
  private final BufferBudget budget = new BufferBudget(100);
  private final List<String> evicted = new ArrayList<>();

  @Test
  void bytesThatHaveDrainedSinceTheyWereCountedCloseNobody() {
    account("draining", 10).set(60, 0);
    account("stuck", 70).set(70, 0);
    assertThat(evicted).isEmpty();
  }

  @Test
  void pastTheLimitTheStuckClientIsClosedAndTheDrainingOneSpared() {
    account("draining", 20).set(50, 0);
    account("stuck", 60).set(60, 30);
    assertThat(evicted).containsExactly("stuck");
    assertThat(budget.hasRoomFor(80)).isTrue();
  }

  private BufferBudget.Account account(String name, long unsentNow) {
    return budget.open(() -> unsentNow, () -> evicted.add(name));
  }
}
