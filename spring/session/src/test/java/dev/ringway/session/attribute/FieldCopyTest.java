package dev.ringway.session.attribute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldCopyTest {
  private final AttributeCodec codec =
      new AttributeCodec(List.of("dev.ringway.session"), getClass().getClassLoader());

  static class Entity {
    long id;
  }

  /** Like a user that is {@code Serializable} only because {@code UserDetails} is. */
  static final class Account extends Entity implements Serializable {
    private static final long serialVersionUID = 1;
    String name;
  }

  static final class Guest extends Entity implements Serializable {
    private static final long serialVersionUID = 1;
    static final Guest ONLY = new Guest();

    private Object readResolve() {
      return ONLY;
    }
  }

  record Line1(String item) {}

  record Line2(String item, int quantity, boolean isGift, String note) {}

  @Test
  void aSerializableClassKeepsTheFieldsOfASuperclassThatIsNot() throws IOException {
    Account account = new Account();
    account.id = 42;
    account.name = "ada";

    assertThat(codec.decode(codec.encode(account))).usingRecursiveComparison().isEqualTo(account);
  }

  @Test
  void aClassThatSeesToItsOwnSerializationIsLeftToIt() throws IOException {
    assertThat(codec.decode(codec.encode(Guest.ONLY))).isSameAs(Guest.ONLY);
  }

  @Test
  void aRecordMayGainPrimitiveComponents() throws IOException {
    String stored = new String(codec.encode(new Line1("tea")), ISO_8859_1);

    assertThat(codec.decode(stored.replace("Line1", "Line2").getBytes(ISO_8859_1)))
        .isEqualTo(new Line2("tea", 0, false, null));
  }
}
