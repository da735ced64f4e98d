package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.job.BadDataException;
import dev.joist.storage.codec.Codec;
import dev.joist.table.FileHead;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Refuses files whose name or first bytes suggest another format than the one they have. */
public final class DisguisedFiles {
  private static final String SAVE =
      "Open it in a spreadsheet program, save it as .xlsx or as CSV UTF-8, and join that.";

  /**
   * How much of a file is examined. It is large because a generated web page may begin with many
   * blank lines.
   */
  private static final int HEAD_BYTES = 8 << 10;

  private static final int ORC_HEAD_BYTES = 128;

  private static final String HTML =
      "(?is)(<\\?xml[^>]*>\\s*)?<(!doctype\\s+html|(html|head|body|meta|style|table|div)[\\s>/])"
          + "|(?!<\\?xml)<.*<(html|table|tr)[\\s>]|mime-version:.*multipart/related";

  /** Matches the start of XML, but not a CSV header such as {@code <id>,<name>}. */
  private static final String XML = "(?s)<[?!]|<[\\w:.-]+(\\s[^<>]*)?>\\s*<[\\w/!].*(</|/>)";

  private DisguisedFiles() {}

  /**
   * For a file that should be a workbook or Parquet but does not begin like one, throws if it is of
   * another recognizable format. Many systems export a web page under the name of a workbook.
   */
  public static void refuseOtherFormat(FileHead file) throws IOException {
    Codec codec = Codec.ofContent(file.open(0).readNBytes(HEAD_BYTES), file.name());
    String head;
    try (InputStream in = codec.decompress(file.open(0))) {
      head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    }
    if (head.length() < HEAD_BYTES && head.isBlank()) {
      throw new MalformedFileException(
          "it holds nothing, so it is cut off. Fetch or write the file again.");
    }
    ForeignFiles.refuseTable(file.name(), head);
    // Removing zero bytes and the byte-order mark makes markup the same in UTF-8, UTF-16 and
    // UTF-32.
    String text = head.replace("\0", "").replaceFirst("^[\\xEF\\xBB\\xBF\\xFE\\xFF\\s]+", "");
    if (Pattern.compile(HTML).matcher(text).lookingAt()) {
      throw new BadDataException(file.name() + " is an HTML page, not a workbook. " + SAVE);
    }
    if (Pattern.compile(XML).matcher(text).lookingAt()) {
      throw new BadDataException(file.name() + " is XML, not a workbook. " + SAVE);
    }
  }

  /**
   * Returns whether a file that begins with "ORC" goes on or ends as ORC does. That beginning alone
   * is not proof, since a CSV header may have it.
   */
  public static boolean isOrc(FileHead file) throws IOException {
    String magic = "\3ORC";
    // ORC ends with a postscript, whose last field is the magic, and one byte for the postscript's
    // length.
    long from = Math.max(0, file.sizeBytes() - magic.length() - 1);
    return ForeignFiles.ORC.begins(new String(file.open(0).readNBytes(ORC_HEAD_BYTES), ISO_8859_1))
        || new String(file.open(from).readNBytes(magic.length()), ISO_8859_1).equals(magic);
  }
}
