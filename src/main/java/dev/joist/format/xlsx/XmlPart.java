package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.ZipArchive;
import dev.joist.words.Phrases;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.XmlStreamReader;

/** One XML part of a workbook, read as a stream, with no document type and no outside entities. */
final class XmlPart implements Closeable {
  /** A million rows of a hundred cells. */
  private static final long MAX_BYTES = 8L << 30;

  /** A part up to this size is read whatever its compression ratio. */
  private static final long ALWAYS_READ_BYTES = 256 << 20;

  private static final int MAX_GROWTH = 200;

  /**
   * Limits one tag, comment or cell, since the parser buffers it whole. The longest valid cell has
   * 32,767 characters.
   */
  private static final int MAX_TOKEN_BYTES = 4 << 20;

  private static final int MAX_DEPTH = 100;
  private static final String COMPATIBILITY =
      "http://schemas.openxmlformats.org/markup-compatibility/2006";

  private final InputStream in;
  private final XMLStreamReader xml;
  private long tokenBytes;
  private int depth;

  /**
   * How many of the open elements are AlternateContent or Fallback wrappers, which {@link #depth()}
   * does not count.
   */
  private int alternateDepth;

  XmlPart(ZipArchive zip, ZipArchiveEntry entry) throws IOException {
    long limit =
        Math.min(MAX_BYTES, Math.max(ALWAYS_READ_BYTES, MAX_GROWTH * entry.getCompressedSize()));
    if (entry.getSize() > limit) {
      throw new MalformedFileException(
          "its part %s would unpack to %s, past the limit of %s. If you trust it, save the sheet as CSV."
              .formatted(entry.getName(), Phrases.size(entry.getSize()), Phrases.size(limit)));
    }
    in =
        new ProxyInputStream(zip.open(entry)) {
          @Override
          protected void afterRead(int count) throws IOException {
            tokenBytes += Math.max(0, count);
            if (tokenBytes > MAX_TOKEN_BYTES) {
              throw new MalformedFileException(
                  "a cell or tag is longer than the limit of "
                      + Phrases.size(MAX_TOKEN_BYTES)
                      + ". Save the workbook again from a spreadsheet.");
            }
          }
        };
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // The JDK counts each &amp; against limits that are meant for entities which a document
    // declares.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    try {
      // The parser gets a Reader, since it would print encoding errors in a byte stream to standard
      // error.
      xml = factory.createXMLStreamReader(XmlStreamReader.builder().setInputStream(in).get());
    } catch (XMLStreamException malformed) {
      throw explain(malformed);
    }
  }

  private static IOException explain(XMLStreamException failure) {
    return failure.getNestedException() instanceof IOException ofStream
        ? ofStream
        : new IOException(failure);
  }

  /** Moves to the next start of an element at any depth. Returns false at the end of the part. */
  boolean next() throws IOException {
    return nextInside(-1);
  }

  /**
   * Like {@link #next}, but returns false at the end of the element whose {@link #depth()} is
   * {@code parent}.
   */
  boolean nextInside(int parent) throws IOException {
    while (depth() >= parent) {
      tokenBytes = 0;
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_DOCUMENT) {
        return event == XMLStreamConstants.START_ELEMENT;
      }
    }
    return false;
  }

  /**
   * Returns the next event. In an AlternateContent element, each Choice is skipped, and the
   * Fallback's content is read as if it had no wrapper.
   */
  private int advance() throws IOException {
    int event = advanceAnywhere();
    while (isAlternateMarkup(event)) {
      if (event == XMLStreamConstants.START_ELEMENT && name().equals("Choice")) {
        for (int own = depth; depth >= own; advanceAnywhere()) {
          tokenBytes = 0;
        }
      } else {
        alternateDepth += event == XMLStreamConstants.START_ELEMENT ? 1 : -1;
      }
      event = advanceAnywhere();
    }
    return event;
  }

  private boolean isAlternateMarkup(int event) {
    return (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT)
        && COMPATIBILITY.equals(xml.getNamespaceURI());
  }

  private int advanceAnywhere() throws IOException {
    int event;
    try {
      event = xml.hasNext() ? xml.next() : XMLStreamConstants.END_DOCUMENT;
    } catch (XMLStreamException malformed) {
      throw explain(malformed);
    }
    depth +=
        event == XMLStreamConstants.START_ELEMENT
            ? 1
            : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
    if (event == XMLStreamConstants.DTD || depth > MAX_DEPTH) {
      throw new MalformedFileException(
          (event == XMLStreamConstants.DTD
                  ? "its XML declares a document type"
                  : "its XML is nested deeper than the limit of " + MAX_DEPTH + " levels")
              + ", as no workbook's does. Save it again from a spreadsheet.");
    }
    return event;
  }

  int depth() {
    return depth - alternateDepth;
  }

  /** Returns the element's local name, which is the same in strict and transitional workbooks. */
  String name() {
    return xml.getLocalName();
  }

  /** Returns an attribute of the element, in any namespace, or empty text. */
  String attribute(String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  /** Returns whether a boolean attribute is there, and true. */
  boolean isSet(String name) {
    String value = attribute(name);
    return value.equals("1") || value.equals("true");
  }

  /** Returns all the text of the element, and passes its end. */
  String text() throws IOException {
    return text(name -> true);
  }

  /** Returns the text of a string's runs, without the phonetic guides above them. */
  String richText() throws IOException {
    return XmlText.unescape(text("t"::equals));
  }

  private String text(Predicate<String> isTaken) throws IOException {
    StringBuilder text = new StringBuilder();
    boolean taking = isTaken.test(name());
    boolean phonetic = false;
    for (int own = depth(); depth() >= own; ) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
        phonetic ^= name().equals("rPh");
        taking = event == XMLStreamConstants.START_ELEMENT && !phonetic && isTaken.test(name());
      } else if (taking && xml.hasText() && event != XMLStreamConstants.COMMENT) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
