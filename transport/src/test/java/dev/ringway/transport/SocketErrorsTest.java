package dev.ringway.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.NoRouteToHostException;
import org.junit.jupiter.api.Test;

class SocketErrorsTest {
  /** The native transports give this error no message. */
  @Test
  void aMissingRouteIsNamed() {
    assertThat(SocketErrors.describe(new NoRouteToHostException())).contains("no route");
  }
}
