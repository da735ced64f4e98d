package dev.joist.table.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Utf8;
import dev.joist.words.Phrases;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spells and reads the {@code name=value} of a partition's folder. */
public final class FolderNames {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** What Hive escapes, besides control characters, and what Windows allows in no name. */
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^<>|";

  /** The longest file name on Linux, macOS and HDFS. */
  private static final int MAX_BYTES = 255;

  private FolderNames() {}

  /** Returns one folder's name, which holds no slash and is never hidden, whatever the value. */
  static String of(String column, @Nullable String value) {
    String folder =
        escape(column, column.startsWith("_") || column.startsWith("."))
            + "="
            + (value == null ? NULL : escape(value, value.equals(NULL)));
    if (folder.getBytes(UTF_8).length > MAX_BYTES) {
      throw new BadDataException(
          "The value %s of %s is too long for a folder's name, which has at most %d bytes. Give --partition-by another column."
              .formatted(Phrases.quoted(String.valueOf(value)), Phrases.quoted(column), MAX_BYTES));
    }
    return folder;
  }

  private static String escape(String text, boolean firstToo) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      if (unit < ' ' || unit == 0x7F || ESCAPED.indexOf(unit) >= 0 || (at == 0 && firstToo)) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) unit));
      } else {
        escaped.append(unit);
      }
    }
    return escaped.toString();
  }

  /**
   * Parses the folders that are named {@code name=value}, and returns their values by column, in
   * order. An empty optional is a null.
   */
  public static Map<String, Optional<String>> values(List<String> folders) {
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    for (String folder : folders) {
      int equals = folder.indexOf('=');
      if (equals > 0) {
        String value = folder.substring(equals + 1);
        values.put(
            unescape(folder.substring(0, equals)),
            value.equals(NULL) ? Optional.empty() : Optional.of(unescape(value)));
      }
    }
    return values;
  }

  /**
   * Decodes percent escapes. Unlike in a URL, a plus stays a plus. A per cent sign that begins no
   * escape stays too, and text that would not decode to UTF-8 is returned unchanged.
   */
  private static String unescape(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    Bytes out = new Bytes();
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == '%'
          && at + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[at + 1])
          && HexFormat.isHexDigit(bytes[at + 2])) {
        out.add(HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
        at += 2;
      } else {
        out.add(bytes[at]);
      }
    }
    return Utf8.isValid(out.array(), 0, out.size()) ? new String(out.toArray(), UTF_8) : text;
  }
}
