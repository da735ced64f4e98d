package dev.joist.property;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Named columns and rows of text, which FastCSV reads and writes. */
record Table(List<String> names, List<List<String>> rows) {
  /** The fill of every join here, so that an absent value differs from an empty one. */
  static final String ABSENT = "<absent>";

  static Table read(Path file) throws IOException {
    // Trimming picks the relaxed parser. The strict one loses an LF after a quoted lone CR.
    List<List<String>> all =
        CsvReader.builder()
            .trimWhitespacesAroundQuotes(true)
            .skipEmptyLines(false)
            .ofCsvRecord(Files.readString(file))
            .stream()
            .map(CsvRecord::getFields)
            .toList();
    return new Table(all.get(0), all.subList(1, all.size()));
  }

  void write(Path file) throws IOException {
    try (CsvWriter writer = CsvWriter.builder().build(file)) {
      writer.writeRecord(names);
      rows.forEach(writer::writeRecord);
    }
  }

  Table sorted() {
    Comparator<List<String>> order =
        Comparator.comparing(row -> row.toArray(String[]::new), Arrays::compare);
    return new Table(names, rows.stream().sorted(order).toList());
  }
}
