package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsTest extends Examples {
  private static final List<List<?>> TOTALLED =
      List.of(List.of("k", "v"), List.of(1, 5), List.of("Total", 5));

  private static byte[] bytes(Workbook book, Consumer<Workbook> fill) throws IOException {
    try (book) {
      fill.accept(book);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      book.write(bytes);
      return bytes.toByteArray();
    }
  }

  private static byte[] ole(String stream, byte[] content) throws IOException {
    try (POIFSFileSystem file = new POIFSFileSystem()) {
      file.createDocument(new ByteArrayInputStream(content), stream);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      file.writeFilesystem(bytes);
      return bytes.toByteArray();
    }
  }

  private Shell.Result join(byte[] file, String options) throws IOException {
    shell.write("l", file);
    return readPath("l", "--runner local " + options);
  }

  private static void fillVaried(Workbook book) {
    Poi.addSheet(book, "Other", List.of(List.of("x")));
    Sheet sheet =
        Poi.addSheet(
            book,
            "Data",
            List.of(
                List.of("Title"),
                List.of("k", "group", "day", "code", "sum", "text", "ok"),
                List.of(
                    1,
                    "Zoë €",
                    LocalDate.of(2024, 2, 29),
                    new Poi.Formatted(7, "000"),
                    new Poi.Formula("0.1+0.2"),
                    new Poi.Formula("\"a\"&\"b\""),
                    true),
                List.of(
                    2,
                    "old",
                    LocalDate.of(1999, 1, 1),
                    12,
                    new Poi.Formula("1-1"),
                    new Poi.Formula("1/0"),
                    new Poi.Formula("1=2"))));
    sheet.addMergedRegion(CellRangeAddress.valueOf("B3:B4"));
    sheet.setColumnHidden(3, true);
    sheet.getRow(3).setZeroHeight(true);
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
  }

  @Test
  void cellsAreReadAsInXlsx() throws IOException {
    byte[] file = bytes(new HSSFWorkbook(), XlsTest::fillVaried);
    Shell.Result result = join(file, "--sheet Data");

    assertOutput(
        "k,group,day,code,sum,text,ok,name\n1,Zoë €,2024-02-29,007,0.3,ab,true,one\n2,Zoë €,1999-01-01,12,0,#DIV/0!,false,two\n",
        result);
    assertSays("1 hidden row of sheet \"Data\" read: 4.", result);
    assertSays("\"code\" (D)", result);
    assertOutput("k,name\n1,one\n", join(file, "--left-format xls --sheet Data --range A2:A3"));
    assertFails(2, "l has several sheets with cells", join(file, ""));
  }

  @Test
  void aFormulaThatWasNeverCalculatedIsNoZero() throws IOException {
    byte[] file =
        bytes(
            new HSSFWorkbook(),
            book ->
                Poi.addSheet(
                    book, "S", List.of(List.of("k", "v"), List.of(1, new Poi.Formula("1+1")))));

    assertFails(3, "cell B2: a formula with no stored value", join(file, "-o ~/out.csv"));
  }

  @Test
  void aDeclaredTableIsReadWithoutItsTotals() throws IOException {
    ByteBuffer table = ByteBuffer.allocate(107).order(ByteOrder.LITTLE_ENDIAN);
    table
        .putShort(0, (short) 0x872)
        .putShort(2, (short) 103)
        .putShort(10, (short) 2)
        .putShort(14, (short) 1);
    table.putShort(23, (short) 1).putInt(47, 1).putInt(51, 1).put(103, new byte[] {1, 0, 0, 'T'});
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      Poi.addSheet(book, "S", TOTALLED);
      byte[] plain = book.getBytes();
      byte[] declared = ArrayUtils.insert(plain.length - 4, plain, table.array());

      assertOutput("k,v,name\n1,5,one\n", join(ole("Workbook", declared), "--table T"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Book, a workbook of Excel 5 or 95",
    "EncryptedPackage, an encrypted workbook",
    "WordDocument, an OLE file"
  })
  void anotherOleFileIsNamed(String stream, String what) throws IOException {
    assertFails(3, "l: it is " + what, join(ole(stream, new byte[8]), ""));
  }

  @Test
  void aPasswordIsNamed() throws IOException {
    Biff8EncryptionKey.setCurrentUserPassword("secret");
    try {
      assertFails(
          3,
          "l: it is an encrypted workbook",
          join(bytes(new HSSFWorkbook(), book -> Poi.addSheet(book, "S", TOTALLED)), ""));
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
  }

  @Test
  @Tag("slow")
  void noCutLosesARow() throws IOException {
    byte[] whole = bytes(new HSSFWorkbook(), book -> Poi.addSheet(book, "S", TOTALLED));

    Path file = shell.path("l.xls");
    List<String> rows = DirectReader.tryRows(file, whole, 1).orElseThrow();

    // A cut in the padding of the last sector takes nothing away.
    for (int length = 0; length < whole.length; length++) {
      assertEquals(
          rows,
          DirectReader.tryRows(file, Arrays.copyOf(whole, length), 1).orElse(rows),
          length + " bytes");
    }
  }
}
