package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.kernel.row.Swar;
import dev.joist.kernel.row.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Holds the code that looks at many bytes at once to code that looks at one. */
class TunedScanningTest {
  private static final byte[] SPECIAL = {',', '"', '\\', '\n', '\r', ' ', (byte) 0xAC, (byte) 0x8A};

  /** From text that is all special bytes to text with whole pages that have none. */
  private static byte[] text(Random random, int length) {
    int oneIn = 1 << random.nextInt(12);
    byte[] text = new byte[length];
    for (int i = 0; i < length; i++) {
      text[i] = random.nextInt(oneIn) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : (byte) 'a';
    }
    return text;
  }

  @Property(seed = "1", tries = 150)
  void aBoundaryScanGivesWhatTheAutomatonDoesByteByByte(
      @ForAll long seed, @ForAll boolean escapes, @ForAll boolean spaceAfter) throws IOException {
    Random random = new Random(seed);
    byte[] text = text(random, 1 + random.nextInt(300_000));
    Dialect dialect = new Dialect(",", spaceAfter, '"', escapes ? '\\' : Dialect.NONE);
    QuoteAutomaton automaton = new QuoteAutomaton(dialect);
    int lineEnds = 0;
    for (int i = 1; i < text.length; i++) {
      lineEnds += text[i] == '\r' || (text[i] == '\n' && text[i - 1] != '\r') ? 1 : 0;
    }
    String effect = automaton.effectOf(automaton.follow(0, text, 1, text.length));

    ByteArrayInputStream in = new ByteArrayInputStream(text);
    assertEquals(
        new BoundaryScan.Summary(effect, lineEnds),
        new BoundaryScan(dialect).summarize(in, in.read(), text.length - 1));
  }

  @Property(seed = "2", tries = 200)
  void stopsAreTheDelimitersQuotesAndLineEnds(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int chunks, @ForAll boolean unusual) {
    byte[] text = text(new Random(seed), chunks * StructuralIndex.CHUNK_BYTES);
    int last = text.length - 1;
    text[last] = '\n';
    StructuralIndex index =
        unusual ? new StructuralIndex((byte) 0xAC, '\\') : new StructuralIndex((byte) ',', '"');
    String stops = unusual ? "\u00AC\\\"\n\r" : ",\"\n\r";
    index.index(Arrays.copyOf(text, text.length + Swar.SLACK_BYTES), last);
    int next = last;
    for (int i = last; i >= 0; i--) {
      next = stops.indexOf(text[i] & 0xFF) >= 0 ? i : next;
      assertEquals(next, index.next(i));
      assertEquals(next == i ? 1 : 0, index.ahead(i) & 1);
      assertTrue(text[i] >= 0 || index.mayHoldNonAscii(i, i));
    }
    int from = new Random(seed).nextInt(text.length);
    int[] afterStops =
        IntStream.rangeClosed(from, last).filter(i -> index.next(i) == i).map(i -> i + 1).toArray();
    int[] list = new int[afterStops.length + 2 + StructuralIndex.LIST_SLACK];
    list[0] = from;
    assertFalse(index.listStops(list, afterStops.length + 1));
    assertTrue(index.listStops(list, afterStops.length));
    assertArrayEquals(afterStops, Arrays.copyOfRange(list, 1, afterStops.length + 1));
  }

  @Test
  void utf8IsValidWhereJavaDecodesIt() {
    int[] edges = {
      'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF,
      0xF0, 0xF1, 0xF4, 0xF5, 0xFF
    };
    CharsetDecoder decoder = UTF_8.newDecoder();
    byte[] bytes = new byte[32];
    for (int four = 0; four < Math.pow(edges.length, 4); four++) {
      int from = four % 11;
      Arrays.fill(bytes, 0, from, (byte) 'a');
      Arrays.fill(bytes, from, bytes.length, (byte) 0x80);
      for (int i = 0, rest = four; i < 4; i++, rest /= edges.length) {
        bytes[from + i] = (byte) edges[rest % edges.length];
      }
      for (int to = from + 2; to <= from + 4; to++) {
        CoderResult result =
            decoder.reset().decode(ByteBuffer.wrap(bytes, 0, to), CharBuffer.allocate(to), true);
        assertEquals(!result.isError(), Utf8.isValid(bytes, 0, to));
      }
    }
  }
}
