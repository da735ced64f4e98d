package dev.joist.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Writes and reads workbooks with Apache POI. */
final class Poi {
  /** A number in a format. */
  record Formatted(double number, String code) {}

  /** A formula that was never calculated. */
  record Formula(String text) {}

  private Poi() {}

  static Sheet addSheet(Workbook book, String name, List<? extends List<?>> rows) {
    Sheet sheet = book.createSheet(name);
    for (List<?> values : rows) {
      Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
      for (int column = 0; column < values.size(); column++) {
        if (values.get(column) != null) {
          set(book, row.createCell(column), values.get(column));
        }
      }
    }
    return sheet;
  }

  private static void set(Workbook book, Cell cell, Object value) {
    if (value instanceof Formatted formatted) {
      CellStyle style = book.createCellStyle();
      style.setDataFormat(book.createDataFormat().getFormat(formatted.code()));
      cell.setCellStyle(style);
      cell.setCellValue(formatted.number());
    } else if (value instanceof Formula formula) {
      cell.setCellFormula(formula.text());
    } else if (value instanceof LocalDate date) {
      set(book, cell, new Formatted(DateUtil.getExcelDate(date), "m/d/yy"));
    } else if (value instanceof LocalDateTime time) {
      set(book, cell, new Formatted(DateUtil.getExcelDate(time), "dd.mm.yyyy hh:mm"));
    } else if (value instanceof Number number) {
      cell.setCellValue(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      cell.setCellValue(truth);
    } else {
      cell.setCellValue((String) value);
    }
  }

  static void write(Path file, Consumer<XSSFWorkbook> fill) throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(file)) {
      fill.accept(book);
      book.write(out);
    }
  }

  static XSSFWorkbook open(Path file) throws IOException {
    return new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)));
  }

  /** Returns the first sheet's rows, each as wide as its first. */
  static List<List<Object>> read(Path file) throws IOException {
    try (XSSFWorkbook book = open(file)) {
      List<List<Object>> rows = new ArrayList<>();
      int width = book.getSheetAt(0).getRow(0).getLastCellNum();
      for (Row row : book.getSheetAt(0)) {
        rows.add(IntStream.range(0, width).mapToObj(row::getCell).map(Poi::value).toList());
      }
      return rows;
    }
  }

  private static Object value(Cell cell) {
    if (cell == null) {
      return null;
    }
    return switch (cell.getCellType()) {
      case STRING -> cell.getStringCellValue();
      case BOOLEAN -> cell.getBooleanCellValue();
      case NUMERIC ->
          DateUtil.isCellDateFormatted(cell)
              ? cell.getLocalDateTimeCellValue()
              : (Object) cell.getNumericCellValue();
      default -> throw new AssertionError(cell.getAddress() + " is " + cell.getCellType());
    };
  }
}
