package dev.joist.transform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.NoSuchElementException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DoubleCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.testing.CoderProperties;
import org.junit.jupiter.api.Test;

class JoinedTest {
  private static final Coder<String> TEXT = NullableCoder.of(StringUtf8Coder.of());

  @Test
  void onlyAnAbsentSideTakesTheFallback() {
    Joined<String, String> row = Joined.leftOnly(null);
    assertNull(row.leftOr("fallback"));
    assertEquals("fallback", row.rightOr("fallback"));
    assertThrows(NoSuchElementException.class, row::right);
  }

  @Test
  void theCoderKeepsAbsentNullAndEmptyApart() throws Exception {
    List<Joined<String, String>> rows =
        List.of(
            Joined.both("", ""), Joined.both("", null), Joined.leftOnly(""), Joined.rightOnly(""));
    for (Joined<String, String> row : rows) {
      CoderProperties.coderDecodeEncodeEqual(Joined.coder(TEXT, TEXT), row);
      assertEquals(1, rows.stream().filter(row::equals).count());
    }
  }

  @Test
  void theCoderIsDeterministicOnlyIfBothOfItsCodersAre() throws Exception {
    Joined.coder(TEXT, TEXT).verifyDeterministic();
    assertThrows(
        Coder.NonDeterministicException.class,
        Joined.coder(TEXT, DoubleCoder.of())::verifyDeterministic);
  }
}
