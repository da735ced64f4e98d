package dev.joist.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.format.Formats;
import dev.joist.job.Input;
import dev.joist.job.JoistException;
import dev.joist.report.SummarySheet;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.file.MalformedFileException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Recognizes the rejects and reports of earlier runs by their contents. Apart from empty files,
 * these are the only files that are replaced without {@code --overwrite}.
 */
public final class EarlierFiles {
  static final TableSchema REJECTS =
      new TableSchema(List.of("input", "file", "line", "reason", "text"), true);

  private static final int MAX_REPORT_BYTES = 8 << 20;
  private static final int HTML_HEAD_BYTES = 1 << 16;
  private static final int MAX_RECORD_BYTES = 16 << 20;

  /**
   * An empty JSON file of rejects has no column names to recognize. It holds at most two brackets,
   * perhaps compressed.
   */
  private static final int MAX_EMPTY_BYTES = 128;

  private EarlierFiles() {}

  /**
   * Returns whether an existing file is a report. A workbook is none once a spreadsheet has saved
   * it.
   */
  public static boolean isReport(Location file) throws IOException {
    long size = file.storage().status(file.path()).sizeBytes();
    if (size == 0) {
      return true;
    }
    byte[] ending = SummarySheet.SIGNATURE.getBytes(UTF_8);
    try (InputStream in = file.open(Math.max(0, size - ending.length))) {
      if (Arrays.equals(in.readNBytes(ending.length), ending)) {
        return true;
      }
    }
    try (InputStream in = file.open(0)) {
      byte[] bytes = in.readNBytes(MAX_REPORT_BYTES);
      String head = new String(bytes, 0, Math.min(bytes.length, HTML_HEAD_BYTES), UTF_8);
      return head.startsWith("<!DOCTYPE html>")
          ? head.contains(" · Joist</title>")
          : isJsonReport(bytes);
    }
  }

  private static boolean isJsonReport(byte[] bytes) throws IOException {
    try {
      JsonNode root =
          new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(bytes);
      return Stream.of(
              List.of("status", "output_rows", "inputs", "joins"),
              List.of("status", "exit_code", "error", "started"),
              List.of("status", "rows", "columns", "keys", "started"),
              List.of("status", "suggestions", "inputs", "started"))
          .anyMatch(fields -> fields.stream().allMatch(root::has));
    } catch (JacksonException | CharConversionException notJson) {
      return false;
    }
  }

  /** Returns whether an existing file, of any format, is a table of rejects. */
  static boolean isRejects(String name, Location file) throws IOException {
    Storage.Status status = file.storage().status(file.path());
    if (status.sizeBytes() == 0) {
      return true;
    }
    // A document that only holds such rows somewhere inside is someone else's.
    Input input = Input.of("rejects", name).withRecords(".");
    ReadOptions options =
        new ReadOptions(
            input,
            List.of(),
            List.of(),
            List.of(),
            MAX_RECORD_BYTES,
            ReadOptions.RowEstimate.SAMPLED,
            0,
            null);
    try (FileHead head = new FileHead(new Listing.Found(name, file, status))) {
      TableFile table =
          Formats.of(Formats.ofInput(head, input)).newOpener(options).open(head, List.of(input));
      return table.schema().width() == 0
          ? status.sizeBytes() <= MAX_EMPTY_BYTES
          : table.schema().names().equals(REJECTS.names()) && table.titleRows() == 0;
    } catch (JoistException | MalformedFileException | DamagedArchiveException noTable) {
      return false;
    }
  }
}
