package dev.joist.format.xlsx;

import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.DocumentInputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.poifs.storage.BATBlock;
import org.apache.poi.poifs.storage.HeaderBlock;
import org.apache.poi.util.LittleEndian;
import org.apache.poi.util.LittleEndianByteArrayInputStream;

/**
 * The records of an .xls file, in memory, each known by its offset. POI decodes only those that are
 * needed, so a drawing or a macro that it cannot read does no harm.
 */
final class XlsRecords {
  private static final int MAX_FILE_BYTES = 200 << 20;

  /** The last sector of the allocation table may list this much that the file does not have. */
  private static final int MAX_UNUSED_BYTES = 8 << 20;

  private static final int HEADER_BYTES = 4;
  private static final String SAVE = " Save it as .xlsx or as CSV UTF-8, and join that.";

  private final byte[] bytes;

  private XlsRecords(byte[] bytes) {
    this.bytes = bytes;
  }

  static XlsRecords read(SeekableFile file) throws IOException {
    if (file.size() > MAX_FILE_BYTES) {
      throw new MalformedFileException(
          "it is larger than the limit of " + Phrases.size(MAX_FILE_BYTES) + " for .xls." + SAVE);
    }
    // POI allocates all that the header claims.
    if (BATBlock.calculateMaximumSize(new HeaderBlock(file.range(0, file.size())))
        > 2 * file.size() + MAX_UNUSED_BYTES) {
      throw new IOException("The header claims far more than the file has");
    }
    try (POIFSFileSystem ole =
            new POIFSFileSystem(new BufferedInputStream(file.range(0, file.size()), 1 << 20));
        DocumentInputStream in = workbookStream(ole.getRoot())) {
      if (in.available() > file.size()) {
        throw new IOException("The workbook is longer than its file");
      }
      byte[] bytes = new byte[in.available()];
      in.readFully(bytes);
      XlsRecords records = new XlsRecords(bytes);
      if (records.type(0) == BOFRecord.sid && records.field(0, 0) < BOFRecord.VERSION) {
        throw tooOld();
      }
      return records;
    }
  }

  private static DocumentInputStream workbookStream(DirectoryNode root) throws IOException {
    if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
      throw encrypted();
    }
    if (root.hasEntryCaseInsensitive("Workbook")) {
      return root.createDocumentInputStream(root.getEntryCaseInsensitive("Workbook"));
    }
    throw root.hasEntryCaseInsensitive("Book")
        ? tooOld()
        : new MalformedFileException(
            "it is an OLE file, such as a Word document, but holds no workbook. Export its table as CSV, and join that.");
  }

  private static MalformedFileException tooOld() {
    return new MalformedFileException(
        "it is a workbook of Excel 5 or 95, which Joist cannot read." + SAVE);
  }

  static MalformedFileException encrypted() {
    return new MalformedFileException(
        "it is an encrypted workbook. Remove its password and its protection in a spreadsheet, save it, and join that.");
  }

  /**
   * Returns the records of the part that begins at an offset: the workbook's own, or a sheet's. A
   * chart inside it has cells too, and is left out.
   */
  int[] part(int start) throws IOException {
    if (type(start) != BOFRecord.sid) {
      throw new IOException("A part does not begin where it is listed");
    }
    IntStream.Builder own = IntStream.builder();
    int depth = 1;
    for (int at = after(start); depth > 0; at = after(at)) {
      depth += type(at) == BOFRecord.sid ? 1 : type(at) == EOFRecord.sid ? -1 : 0;
      if (depth == 1) {
        own.add(at);
      }
    }
    return own.build().toArray();
  }

  int type(int record) {
    return LittleEndian.getUShort(bytes, record);
  }

  /** Returns the unsigned 16 bits at an offset in a record's content. */
  int field(int record, int offset) {
    return LittleEndian.getUShort(bytes, record + HEADER_BYTES + offset);
  }

  int after(int record) {
    return record + HEADER_BYTES + LittleEndian.getUShort(bytes, record + Short.BYTES);
  }

  /** Returns a record's content for POI, which reads on into the records that continue it. */
  RecordInputStream open(int record) {
    RecordInputStream in =
        new RecordInputStream(new LittleEndianByteArrayInputStream(bytes, record));
    in.nextRecord();
    return in;
  }
}
