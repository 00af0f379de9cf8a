package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetaParserTest {
  @ParameterizedTest
  @CsvSource({
    "ms k 0, true, false",
    "ms k 0 MR, true, false",
    "ms k 0 ME, false, false",
    "ms k 0 MA, false, false",
    "ms k 0 C1, false, false",
    "md k, true, false",
    "md k I, true, false",
    "md k C1, false, false",
    "ma k N1, false, false",
    "mg k v T1, false, false",
    "mg k N1, false, true",
    "mg k R1, false, true"
  })
  void commandSaysWhatItMayChange(String line, boolean overwrites, boolean mayWin) {
    MemcachedRequest request = parse((line + "\r\n\r\n").getBytes(ISO_8859_1));
    assertThat(request.overwrites()).isEqualTo(overwrites);
    assertThat(request.mayWin()).isEqualTo(mayWin);
  }

  @Test
  void base64KeyIsShownDecodedAndTheInputCanBeParsedAgain() {
    byte[] input = "ms YSBi 1 q b k C7 O1\r\nv\r\n".getBytes(ISO_8859_1);
    parse(input);
    MemcachedRequest request = parse(input);
    assertThat(request.quote(request.keyArgument(0))).isEqualTo("a b");
    assertThat(request.end()).isEqualTo(input.length);
    assertThat(request.copyOfWhole()).asString(ISO_8859_1).isEqualTo("ms YSBi 1 b C7 O1\r\nv\r\n");
  }

  private static MemcachedRequest parse(byte[] input) {
    MemcachedRequest request = new MemcachedRequest();
    assertThat(new MemcachedParser(100).parse(input, 0, input.length, request)).isTrue();
    assertThat(request.refusal()).isNull();
    return request;
  }
}
