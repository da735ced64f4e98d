package dev.joist.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes a workbook from XML, for what Apache POI would not write. */
final class Workbooks {
  private final Map<String, byte[]> parts = new LinkedHashMap<>();
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder relations = new StringBuilder();
  private String settings = "";

  /** Returns a sheet's rows from row 1 on, each given as its cells with bars between them. */
  static String rows(String... rows) {
    StringBuilder xml = new StringBuilder("<sheetData>");
    for (String row : rows) {
      xml.append("<row>");
      for (String cell : row.split("\\|", -1)) {
        xml.append(cell(cell));
      }
      xml.append("</row>");
    }
    return xml + "</sheetData>";
  }

  private static String cell(String text) {
    if (text.isEmpty() || text.startsWith("<")) {
      return text.isEmpty() ? "<c/>" : text;
    }
    return (text.matches("-?[\\d.]+(E[+-]?\\d+)?") ? "<c>" : "<c t='str'>")
        + "<v>"
        + text
        + "</v></c>";
  }

  /** Adds a sheet, and the tables that it declares. */
  Workbooks sheet(String name, String xml, String... tables) {
    return add(name, "visible", xml, tables);
  }

  Workbooks hiddenSheet(String name, String xml) {
    return add(name, "hidden", xml);
  }

  private Workbooks add(String name, String state, String xml, String... tables) {
    sheets.append("<sheet name='%1$s' id='%1$s' state='%2$s'/>".formatted(name, state));
    relations.append(part("worksheet", name, "<worksheet>" + xml + "</worksheet>"));
    StringBuilder own = new StringBuilder();
    for (String table : tables) {
      own.append(part("table", "table" + parts.size(), table));
    }
    put("_rels/" + name + ".xml.rels", "<Relationships>" + own + "</Relationships>");
    return this;
  }

  /** Adds a part such as {@code styles}. */
  Workbooks with(String type, String xml) {
    relations.append(part(type, type, xml));
    return this;
  }

  Workbooks settings(String xml) {
    settings = xml;
    return this;
  }

  private String part(String type, String name, String xml) {
    put(name + ".xml", xml);
    return "<Relationship Id='%2$s' Type='/%1$s' Target='%2$s.xml'/>".formatted(type, name);
  }

  private void put(String name, String xml) {
    parts.put(name, xml.getBytes(UTF_8));
  }

  byte[] bytes() throws IOException {
    String book = "<workbook><sheets>" + sheets + "</sheets>" + settings + "</workbook>";
    put(
        "_rels/.rels",
        "<Relationships>" + part("officeDocument", "book", book) + "</Relationships>");
    put("_rels/book.xml.rels", "<Relationships>" + relations + "</Relationships>");
    return FormatExamples.zip(parts);
  }
}
