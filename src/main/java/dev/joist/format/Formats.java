package dev.joist.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.joist.format.avro.AvroFormat;
import dev.joist.format.delimited.DelimitedFormat;
import dev.joist.format.intermediate.IntermediateFormat;
import dev.joist.format.intermediate.LeftoverFormat;
import dev.joist.format.intermediate.UnsortedFormat;
import dev.joist.format.json.JsonFormat;
import dev.joist.format.orc.OrcFormat;
import dev.joist.format.parquet.ParquetFormat;
import dev.joist.format.xlsx.WorkbookWriter;
import dev.joist.format.xlsx.XlsFormat;
import dev.joist.format.xlsx.XlsxFormat;
import dev.joist.job.Format;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.pass.Handover;
import dev.joist.report.SummarySheet;
import dev.joist.storage.codec.Codec;
import dev.joist.table.FileHead;
import dev.joist.table.IntermediateSink;
import dev.joist.table.OutputLayout;
import dev.joist.table.ReadOnlyFormat;
import dev.joist.table.Sheet;
import dev.joist.table.StoredSink;
import dev.joist.table.TableFormat;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import dev.joist.table.file.DisguisedFiles;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among the formats that Joist reads and writes. None is loaded until it is chosen. */
public final class Formats {
  private static final int SIGNATURE_BYTES = 5;

  /** Parquet's metadata begins with this byte, which tells it from a header such as PAR1,PAR2. */
  private static final char FIRST_OF_METADATA = 0x15;

  private static final String AVRO_MAGIC = "Obj\1";

  /** An encrypted .xlsx and a Word document begin so too. The reader of .xls names them. */
  private static final String OLE_MAGIC = "\320\317\021\340";

  private Formats() {}

  public static TableFormat of(Format format) {
    return switch (format) {
      case CSV -> new DelimitedFormat();
      case PARQUET -> new ParquetFormat();
      case JSONL -> new JsonFormat();
      case XLSX -> new XlsxFormat();
      case AVRO -> new AvroFormat();
      case ORC -> new OrcFormat();
      case XLS -> new XlsFormat();
    };
  }

  /** Returns what people call a format. */
  public static String describe(Format format) {
    return switch (format) {
      case CSV, ORC -> format.name();
      case PARQUET -> "Parquet";
      case JSONL -> "JSON";
      case AVRO -> "Avro";
      case XLSX, XLS -> "a workbook";
    };
  }

  /** Returns whether a file is a ZIP, as a workbook is too. */
  public static boolean isZip(FileHead file) throws IOException {
    String head = signature(file);
    return head.startsWith("PK\3\4") || head.startsWith("PK\5\6");
  }

  private static String signature(FileHead file) throws IOException {
    return new String(file.open(0).readNBytes(SIGNATURE_BYTES), ISO_8859_1);
  }

  /**
   * Returns the format of an input's file, which is no archive of several. Refuses one that its
   * name or the options take for what it is not.
   */
  public static Format ofInput(FileHead file, Input options) throws IOException {
    Format asked = options.format();
    String head = signature(file);
    String bare = Codec.stripAny(file.name());
    Format signed = bySignature(file, head, asked == Format.ORC || FileNames.promisesOrc(bare));
    boolean promisesBinary =
        asked == null
            ? FileNames.promisesBinary(bare)
            : asked != Format.CSV && asked != Format.JSONL;
    if (promisesBinary && isCutSignature(head)) {
      // Even a table with no rows has more bytes in these formats.
      throw new MalformedFileException(
          "it has %s, so it is cut off. Fetch or write the file again."
              .formatted(head.isEmpty() ? "no bytes" : "only " + Phrases.size(head.length())));
    }
    if (signed == null && (promisesBinary || FileNames.mayBeMarkup(bare))) {
      DisguisedFiles.refuseOtherFormat(file);
    }
    if (asked != null) {
      refuseOtherThanAsked(asked, signed);
      return asked;
    }
    Format named = FileNames.format(bare);
    if (signed != null) {
      return signed;
    }
    return named == Format.JSONL || (named == Format.PARQUET && head.startsWith("PAR"))
        ? named
        : Format.CSV;
  }

  /** Returns the binary format that a file's first bytes show, if any. */
  private static @Nullable Format bySignature(FileHead file, String head, boolean promisesOrc)
      throws IOException {
    if (head.equals("PAR1" + FIRST_OF_METADATA)) {
      return Format.PARQUET;
    }
    if (head.startsWith(AVRO_MAGIC)) {
      return Format.AVRO;
    }
    if (head.startsWith("ORC") && (promisesOrc || DisguisedFiles.isOrc(file))) {
      return Format.ORC;
    }
    return head.startsWith(OLE_MAGIC) ? Format.XLS : isZip(file) ? Format.XLSX : null;
  }

  private static boolean isCutSignature(String head) {
    return "PAR1".startsWith(head)
        || "PK\3".startsWith(head)
        || "ORC".startsWith(head)
        || AVRO_MAGIC.startsWith(head)
        || OLE_MAGIC.startsWith(head);
  }

  /**
   * The other readers say for themselves what is wrong with a file, unless it has one of these
   * formats.
   */
  private static void refuseOtherThanAsked(Format asked, @Nullable Format signed)
      throws MalformedFileException {
    if (asked != signed && (isReadOnly(asked) || isReadOnly(signed))) {
      throw new MalformedFileException(
          "%s, but --format is %s. Change or drop that option."
              .formatted(
                  signed == null
                      ? "it does not begin as " + Phrases.word(asked) + " does"
                      : "it begins as " + Phrases.word(signed) + " does",
                  Phrases.word(asked)));
    }
  }

  private static boolean isReadOnly(@Nullable Format format) {
    return format != null && of(format) instanceof ReadOnlyFormat;
  }

  /**
   * Returns the format that a result's name and options ask for. Refuses what cannot be written.
   */
  public static Format ofResult(Output options) {
    Format asked = options.format();
    Format format = ofName(options.path(), asked);
    if (asked != null && asked != format) {
      throw new InvalidJobException(
          "%s is named as %s, but --output-format is %s. Change one of them."
              .formatted(options.path(), Phrases.word(format), Phrases.word(asked)));
    }
    return format;
  }

  /**
   * Returns the format that an output's name asks for, if it does, or else the one that was asked
   * for, or else CSV.
   */
  public static Format ofName(String path, @Nullable Format asked) {
    if (asked != null && isReadOnly(asked)) {
      throw new InvalidJobException(
          "Joist reads %s, but cannot write it. Choose csv, parquet, jsonl or xlsx with --output-format."
              .formatted(Phrases.word(asked)));
    }
    String whole = path.replaceAll("/+$", "");
    String bare = Codec.ofName(whole).strip(whole);
    FileNames.refuseUnwritable(path, bare);
    Format format =
        requireNonNullElse(FileNames.format(bare), requireNonNullElse(asked, Format.CSV));
    if (!bare.equals(whole) && (format == Format.PARQUET || format == Format.XLSX)) {
      throw new InvalidJobException(
          "%s would be %s, which is compressed inside already. Drop the %s."
              .formatted(path, Phrases.word(format), whole.substring(bare.length())));
    }
    return format;
  }

  /** Returns the format of rows that the same run reads back, with these cells. */
  public static IntermediateSink intermediate(List<RowLayout.Cell> cells) {
    return new IntermediateFormat(cells);
  }

  /** Returns the format of one side's rows between two passes. */
  public static StoredSink leftovers(Side side, Handover handover) {
    return new LeftoverFormat(side, handover);
  }

  /**
   * Returns the format of finished rows that are still to be sorted, and are filed under this kind
   * until then.
   */
  public static StoredSink unsorted(OutputKind filedAs) {
    return new UnsortedFormat(filedAs);
  }

  /** Returns the names of a file's sheets, or none if it is no workbook. */
  public static List<String> sheets(FileHead file) throws IOException {
    try {
      return isZip(file)
          ? XlsxFormat.sheets(file)
          : signature(file).startsWith(OLE_MAGIC) ? XlsFormat.sheets(file) : List.of();
    } catch (MalformedFileException noWorkbook) {
      return List.of();
    }
  }

  /** Returns what encodes the rows of a table as a sheet stores them. */
  public static TableSink sheet(TableSchema schema) {
    return of(Format.XLSX).sink(schema, Output.to("-"), OutputLayout.ONE_FILE);
  }

  /** Writes a report as a workbook of this name, and leaves the stream open. */
  public static void writeReport(
      String name, SummarySheet summary, List<Sheet> lists, OutputStream out) throws IOException {
    WorkbookWriter.writeReport(name, summary, lists, out);
  }
}
