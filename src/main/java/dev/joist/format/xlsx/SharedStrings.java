package dev.joist.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** The strings that a workbook's cells refer to by number, in any order. */
final class SharedStrings {
  static final SharedStrings NONE =
      new SharedStrings(ByteBuffer.allocate(0), IntBuffer.allocate(0));

  private static final int MAX_BYTES = 1 << 30;

  private final ByteBuffer texts;
  private final IntBuffer ends;

  private SharedStrings(ByteBuffer texts, IntBuffer ends) {
    this.texts = texts;
    this.ends = ends;
  }

  static SharedStrings read(XmlPart xml) throws IOException {
    try (SpillingBuffer texts = new SpillingBuffer();
        SpillingBuffer ends = new SpillingBuffer()) {
      while (xml.next()) {
        if (xml.name().equals("si")) {
          texts.add(xml.richText().getBytes(UTF_8));
          ends.add(ByteBuffer.allocate(Integer.BYTES).putInt(texts.size()).array());
          if (texts.size() + ends.size() > MAX_BYTES) {
            throw new MalformedFileException(
                "its strings take more than the limit of "
                    + Phrases.size(MAX_BYTES)
                    + ". Save the sheet as CSV.");
          }
        }
      }
      return new SharedStrings(texts.finish(), ends.finish().asIntBuffer());
    }
  }

  String get(int index) {
    int start = index == 0 ? 0 : ends.get(index - 1);
    byte[] text = new byte[ends.get(index) - start];
    texts.get(start, text);
    return new String(text, UTF_8);
  }
}
