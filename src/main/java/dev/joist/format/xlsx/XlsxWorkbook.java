package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.storage.Location;
import dev.joist.table.Sheet;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.ZipArchive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/** An open .xlsx workbook: its sheets, and the strings and formats that their cells refer to. */
final class XlsxWorkbook implements Workbook {

  /** Excel allows 65,490 formats of cells. */
  private static final int MAX_LIST_ENTRIES = 1 << 20;

  private final ZipArchive zip;
  private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<NumberFormat> formats = new ArrayList<>();
  private final FormulaZeros formulaZeros = new FormulaZeros(this);
  private SharedStrings strings = SharedStrings.NONE;
  private boolean countsFrom1904;
  private boolean asksToBeCalculated;
  private boolean writtenByJoist;

  private record Relation(String type, String target) {
    boolean is(String kind) {
      return type.endsWith("/" + kind);
    }
  }

  private XlsxWorkbook(ZipArchive zip) {
    this.zip = zip;
    zip.files().forEach(entry -> entries.put(entry.getName(), entry));
  }

  static XlsxWorkbook open(Location location, long sizeBytes) throws IOException {
    XlsxWorkbook book = new XlsxWorkbook(new ZipArchive(location, sizeBytes));
    try {
      return MalformedFileException.decoding(PART, book::load);
    } catch (IOException failure) {
      IOUtils.closeQuietly(book);
      throw failure;
    }
  }

  private XlsxWorkbook load() throws IOException {
    String main =
        zip.isOpenDocument() ? "" : target(relations("").values(), "officeDocument").orElse("");
    if (!main.endsWith(".xml")) {
      throw foreign();
    }
    Map<String, Relation> parts = relations(main);
    try (XmlPart xml = open(main)) {
      if (!xml.next() || !xml.name().equals("workbook")) {
        throw foreign();
      }
      while (xml.next()) {
        if (xml.name().equals("workbookPr")) {
          countsFrom1904 |= xml.isSet("date1904");
        } else if (xml.name().equals("fileVersion")) {
          writtenByJoist = xml.attribute("appName").equals(OwnCells.APPLICATION);
        } else if (xml.name().equals("calcPr")) {
          asksToBeCalculated = xml.isSet("fullCalcOnLoad");
        } else if (xml.name().equals("sheet")) {
          sheets.add(
              new Sheet(
                  XmlText.unescape(xml.attribute("name")),
                  xml.attribute("state").matches("|visible"),
                  requireNonNull(parts.get(xml.attribute("id"))).target()));
          checkLength(sheets.size());
        }
      }
    }
    for (String part : target(parts.values(), "styles").stream().toList()) {
      readFormats(part);
    }
    // Some writers list the strings, and leave the part out if there are none.
    for (String part :
        target(parts.values(), "sharedStrings").filter(this::has).stream().toList()) {
      try (XmlPart xml = open(part)) {
        strings = SharedStrings.read(xml);
      }
    }
    return this;
  }

  private static MalformedFileException foreign() {
    return new MalformedFileException(
        "it is an office document, but no .xlsx workbook. Save it as .xlsx or as CSV UTF-8, and join that.");
  }

  private static void checkLength(int length) throws IOException {
    if (length > MAX_LIST_ENTRIES) {
      throw new IOException("A list is longer than any spreadsheet allows");
    }
  }

  /** Returns the parts that one part, or with no name the whole file, refers to, by their ids. */
  private Map<String, Relation> relations(String part) throws IOException {
    String folder = folderOf(part);
    Map<String, Relation> relations = new HashMap<>();
    try (XmlPart xml = open(relationsPart(part))) {
      while (xml.next()) {
        String target = xml.attribute("Target");
        String whole = target.startsWith("/") ? target : folder + target;
        relations.put(
            xml.attribute("Id"),
            new Relation(
                xml.attribute("Type"),
                requireNonNullElse(
                    FilenameUtils.normalize(whole.replaceFirst("^/+", ""), true), "")));
        checkLength(relations.size());
      }
    }
    return relations;
  }

  private static String folderOf(String part) {
    return part.substring(0, part.lastIndexOf('/') + 1);
  }

  private static String relationsPart(String part) {
    return folderOf(part) + "_rels/" + part.substring(folderOf(part).length()) + ".rels";
  }

  private static Optional<String> target(Collection<Relation> relations, String type) {
    return relations.stream()
        .filter(relation -> relation.is(type))
        .map(Relation::target)
        .findFirst();
  }

  private void readFormats(String part) throws IOException {
    Map<Integer, NumberFormat> custom = new HashMap<>();
    try (XmlPart xml = open(part)) {
      while (xml.next()) {
        boolean ofNumbers = xml.name().equals("numFmts");
        int list = xml.depth();
        for (boolean wanted = ofNumbers || xml.name().equals("cellXfs");
            wanted && xml.nextInside(list); ) {
          int id =
              xml.attribute("numFmtId").isEmpty() ? 0 : Integer.parseInt(xml.attribute("numFmtId"));
          if (ofNumbers) {
            custom.put(id, NumberFormat.ofCode(xml.attribute("formatCode")));
          } else if (xml.name().equals("xf")) {
            formats.add(custom.getOrDefault(id, NumberFormat.builtIn(id)));
          }
          checkLength(custom.size() + formats.size());
        }
      }
    }
  }

  boolean has(String part) {
    return entries.containsKey(part);
  }

  @Override
  public List<DeclaredTable> tables(Sheet sheet) throws IOException {
    return !has(relationsPart(sheet.part()))
        ? List.of()
        : MalformedFileException.decoding(PART, () -> readTables(sheet));
  }

  private List<DeclaredTable> readTables(Sheet sheet) throws IOException {
    List<DeclaredTable> tables = new ArrayList<>();
    for (Relation relation : relations(sheet.part()).values()) {
      if (relation.is("table") && has(relation.target())) {
        try (XmlPart xml = open(relation.target())) {
          tables.add(DeclaredTable.read(xml));
        }
      }
    }
    tables.sort(DeclaredTable.FROM_THE_TOP);
    return tables;
  }

  XmlPart open(String part) throws IOException {
    ZipArchiveEntry entry = entries.get(part);
    if (entry == null) {
      throw new IOException("The part " + part + " is missing");
    }
    return new XmlPart(zip, entry);
  }

  @Override
  public WorkbookKind kind() {
    return WorkbookKind.XLSX;
  }

  @Override
  public StoredRows rows(Sheet sheet) throws IOException {
    return new XlsxRows(this, open(sheet.part()));
  }

  @Override
  public List<CellRange> merges(Sheet sheet, long firstRow, long lastRow) throws IOException {
    List<CellRange> ranges = new ArrayList<>();
    try (XmlPart xml = open(sheet.part())) {
      // Past the limit, the sheet is refused when its rows are read.
      while (xml.next() && ranges.size() <= XlsxRows.MAX_MERGES) {
        if (xml.name().equals("mergeCell") && xml.attribute("ref").contains(":")) {
          CellRange range = CellRange.parse(xml.attribute("ref"));
          if (range.touchesRows(firstRow, lastRow)) {
            ranges.add(range);
          }
        }
      }
    }
    return ranges;
  }

  @Override
  public List<Sheet> sheets() {
    return sheets;
  }

  boolean asksToBeCalculated() {
    return asksToBeCalculated;
  }

  FormulaZeros formulaZeros() {
    return formulaZeros;
  }

  String string(int index) {
    return strings.get(index);
  }

  /** Returns the cell that a number is in one of the workbook's styles. */
  SheetCell number(String stored, int style) {
    NumberFormat format = format(style);
    SheetCell cell = format.showStored(stored, countsFrom1904);
    return writtenByJoist ? OwnCells.asWritten(cell, stored, format.code()) : cell;
  }

  NumberFormat format(int style) {
    return style < formats.size() ? formats.get(style) : NumberFormat.GENERAL;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
