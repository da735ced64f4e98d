package dev.joist.format.xlsx;

import dev.joist.storage.Location;
import dev.joist.table.FileHead;
import dev.joist.table.OptionalLibrary;
import java.io.IOException;
import java.util.List;

/** How a workbook's file is laid out. */
enum WorkbookKind {
  /** XML in a ZIP archive. */
  XLSX,
  /** The binary records of Excel 97 to 2003. */
  XLS;

  Workbook open(Location location, long sizeBytes) throws IOException {
    return switch (this) {
      case XLSX -> XlsxWorkbook.open(location, sizeBytes);
      case XLS ->
          OptionalLibrary.use(
              "An .xls workbook",
              "org.apache.poi:poi and org.apache.logging.log4j:log4j-to-slf4j",
              () -> XlsWorkbook.open(location, sizeBytes));
    };
  }

  List<String> sheetNames(FileHead file) throws IOException {
    try (Workbook book = open(file.location(), file.sizeBytes())) {
      return book.sheets().stream().map(Workbook.Sheet::name).toList();
    }
  }
}
