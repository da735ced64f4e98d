package dev.joist.kernel.similar;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DistancesTest {
  @Test
  void bothDistancesAreThoseOfATable() {
    Random random = new Random(1);
    Distances distances = new Distances();
    for (int round = 0; round < 5_000; round++) {
      char[] one = text(random, round % 10 == 0 ? 64 : 1 + random.nextInt(12));
      char[] other = text(random, random.nextInt(round % 10 == 0 ? 90 : 12));
      int[][] edits = new int[one.length + 1][other.length + 1];
      int[][] common = new int[one.length + 1][other.length + 1];
      for (int i = 0; i <= one.length; i++) {
        for (int j = 0; j <= other.length; j++) {
          if (i == 0 || j == 0) {
            edits[i][j] = i + j;
            continue;
          }
          boolean same = one[i - 1] == other[j - 1];
          common[i][j] =
              same ? common[i - 1][j - 1] + 1 : Math.max(common[i - 1][j], common[i][j - 1]);
          edits[i][j] =
              Math.min(
                  edits[i - 1][j - 1] + (same ? 0 : 1),
                  1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
          if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
            edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
          }
        }
      }
      String pair = new String(one) + " " + new String(other);
      assertEquals(
          edits[one.length][other.length],
          distances.edits(one, 0, one.length, other, 0, other.length),
          pair);
      assertEquals(
          common[one.length][other.length],
          distances.common(one, 0, one.length, other, 0, other.length),
          pair);
    }
  }

  private static char[] text(Random random, int length) {
    char[] text = new char[length];
    for (int at = 0; at < length; at++) {
      text[at] = "abя北".charAt(random.nextInt(4));
    }
    return text;
  }
}
