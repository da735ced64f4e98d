package dev.joist.format.parquet.write;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;

/** Writes Parquet's RLE/bit-packing hybrid encoding. */
final class HybridEncoder {
  private static final int GROUP = 8;

  private HybridEncoder() {}

  static int bits(int highest) {
    return highest <= 0 ? 0 : Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  /**
   * Writes {@code count} levels after their length in bytes, or nothing if the highest level is 0.
   *
   * @param levels the first levels; any that it lacks are {@code highest}
   */
  static void addLevels(IntList levels, int count, int highest, Bytes out) {
    if (highest > 0) {
      int length = out.extend(Integer.BYTES);
      while (levels.size() < count && levels.size() > 0) {
        levels.add(highest);
      }
      if (levels.size() == 0) {
        addRun(highest, count, bits(highest), out);
      } else {
        add(levels, bits(highest), out);
      }
      Swar.setInt(out.array(), length, out.size() - length - Integer.BYTES);
    }
  }

  private static void addRun(int number, int count, int bits, Bytes out) {
    addHeader(2 * count, out);
    out.addFirstBytes(number, (bits + 7) / Byte.SIZE);
  }

  static void add(IntList numbers, int bits, Bytes out) {
    int written = 0;
    for (int at = 0; at < numbers.size(); ) {
      int end = at + 1;
      // Most positions start no run. Comparing two later numbers rules that out with one
      // predictable branch.
      int probe = Math.min(at + 2 * GROUP, numbers.size()) - 1;
      boolean mayBeRun =
          ((numbers.get(at) ^ numbers.get(probe))
                  | (numbers.get(at) ^ numbers.get((at + probe) / 2)))
              == 0;
      while (mayBeRun && end < numbers.size() && numbers.get(end) == numbers.get(at)) {
        end++;
      }
      // Only the last bit-packed group may be padded, so a run can start only at a group's
      // boundary.
      if (end - at >= 2 * GROUP) {
        pack(numbers, written, at, bits, out);
        addRun(numbers.get(at), end - at, bits, out);
        written = end;
        at = end;
      } else {
        at += GROUP;
      }
    }
    pack(numbers, written, numbers.size(), bits, out);
  }

  private static void pack(IntList numbers, int from, int to, int bits, Bytes out) {
    int groups = (to - from + GROUP - 1) / GROUP;
    if (groups == 0) {
      return;
    }
    addHeader(2 * groups + 1, out);
    long pending = 0;
    int pendingBits = 0;
    for (int at = from; at < from + groups * GROUP; at++) {
      pending |= (at < to ? (long) numbers.get(at) : 0) << pendingBits;
      pendingBits += bits;
      if (pendingBits >= Integer.SIZE) {
        out.addInt((int) pending);
        pending >>>= Integer.SIZE;
        pendingBits -= Integer.SIZE;
      }
    }
    out.addFirstBytes(pending, pendingBits / Byte.SIZE);
  }

  private static void addHeader(int header, Bytes out) {
    int rest = header;
    for (; rest > 0x7F; rest >>>= 7) {
      out.add(rest | 0x80);
    }
    out.add(rest);
  }
}
