package dev.joist.kernel.compare;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Digits;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Reads IP addresses and networks. All of IPv4 comes before all of IPv6, so that no network of one
 * holds an address of the other. Each method adds values, or returns false and adds nothing.
 */
public final class AddressParser {
  private static final long MAX_V4 = 0xFFFFFFFFL;
  private static final int V6_BYTES = 16;

  private AddressParser() {}

  public static boolean parse(byte[] bytes, int from, int to, Bytes out) {
    long v4 = parseV4(bytes, from, to);
    if (v4 >= 0) {
      writeV4(v4, out);
      return true;
    }
    ByteBuffer v6 = parseV6(bytes, from, to);
    if (v6 != null) {
      writeV6(v6.getLong(0), v6.getLong(Long.BYTES), out);
    }
    return v6 != null;
  }

  /** Adds the first and the last address of a CIDR block, each after its length. */
  public static boolean parseNetwork(byte[] bytes, int from, int to, Bytes out) {
    int slash = from;
    while (slash < to && bytes[slash] != '/') {
      slash++;
    }
    long v4 = parseV4(bytes, from, slash);
    ByteBuffer v6 = v4 >= 0 ? null : parseV6(bytes, from, slash);
    int bits = v4 >= 0 ? Integer.SIZE : Byte.SIZE * V6_BYTES;
    boolean hasPrefix =
        to - slash > 1 && to - slash <= 4 && NumberParser.fractionEnd(bytes, slash + 1, to) == to;
    int hostBits =
        slash == to ? 0 : hasPrefix ? bits - (int) Digits.parse(bytes, slash + 1, to) : -1;
    if (hostBits < 0 || (v4 < 0 && v6 == null)) {
      return false;
    }
    long lowHosts = ones(hostBits);
    long highHosts = ones(hostBits - Long.SIZE);
    for (long last = 0; last >= -1; last--) {
      int length = out.openLength();
      if (v6 == null) {
        writeV4((v4 & ~lowHosts) | (last & lowHosts), out);
      } else {
        writeV6(
            (v6.getLong(0) & ~highHosts) | (last & highHosts),
            (v6.getLong(Long.BYTES) & ~lowHosts) | (last & lowHosts),
            out);
      }
      out.closeLength(length);
    }
    return true;
  }

  private static long ones(int bits) {
    return bits <= 0 ? 0 : -1L >>> Math.max(0, Long.SIZE - bits);
  }

  private static void writeV4(long address, Bytes out) {
    SortValue.write(ValueKind.ADDRESS, Long.MIN_VALUE + address, 0, out);
  }

  private static void writeV6(long high, long low, Bytes out) {
    if (Long.compareUnsigned(high, MAX_V4) > 0) {
      SortValue.write(ValueKind.ADDRESS, high ^ Long.MIN_VALUE, low ^ Long.MIN_VALUE, out);
    } else {
      // IPv4 addresses use the sort values that these rare IPv6 addresses would have. So these all
      // get one value above IPv4, and are told apart by a tail.
      SortValue.write(ValueKind.ADDRESS, Long.MIN_VALUE + MAX_V4, Long.MAX_VALUE, out);
      out.addLong(Long.reverseBytes(high));
      out.addLong(Long.reverseBytes(low));
    }
  }

  /**
   * Returns an IPv4 address, or -1 if the text is not one. Leading zeros are padding, not octal, as
   * in lists that are sorted as text.
   */
  private static long parseV4(byte[] bytes, int from, int to) {
    long address = 0;
    int at = from;
    for (int part = 0; part < Integer.BYTES; part++) {
      int first = at;
      int value = 0;
      for (; at < to && at - first < 3 && NumberParser.isDigit(bytes[at]); at++) {
        value = 10 * value + (bytes[at] - '0');
      }
      if (at == first
          || value > 0xFF
          || (part < Integer.BYTES - 1 && (at == to || bytes[at++] != '.'))) {
        return -1;
      }
      address = address << Byte.SIZE | value;
    }
    return at == to ? address : -1;
  }

  /**
   * Parses an IPv6 address, or returns null. Java's own parser is not used, because it turns some
   * into IPv4 addresses and may look up a host name.
   */
  private static @Nullable ByteBuffer parseV6(byte[] bytes, int from, int to) {
    ByteBuffer groups = ByteBuffer.allocate(V6_BYTES);
    boolean opensWithGap = to - from >= 2 && bytes[from] == ':' && bytes[from + 1] == ':';
    int gap = opensWithGap ? 0 : -1;
    for (int at = opensWithGap ? from + 2 : from; at < to; ) {
      int first = at;
      int value = 0;
      for (; at < to && at - first < 4 && HexFormat.isHexDigit(bytes[at]); at++) {
        value = value << 4 | HexFormat.fromHexDigit(bytes[at]);
      }
      if (at < to && bytes[at] == '.') {
        long v4 = parseV4(bytes, first, to);
        if (v4 < 0 || groups.remaining() < Integer.BYTES) {
          return null;
        }
        groups.putInt((int) v4);
        break;
      }
      if (at == first || !groups.hasRemaining() || (at < to && (bytes[at++] != ':' || at == to))) {
        return null;
      }
      groups.putShort((short) value);
      if (at < to && bytes[at] == ':' && gap < 0) {
        gap = groups.position();
        at++;
      }
    }
    if ((gap >= 0) != groups.hasRemaining()) {
      return null;
    }
    int after = gap < 0 ? 0 : groups.position() - gap;
    return gap < 0
        ? groups
        : ByteBuffer.allocate(V6_BYTES)
            .put(0, groups, 0, gap)
            .put(V6_BYTES - after, groups, gap, after);
  }
}
