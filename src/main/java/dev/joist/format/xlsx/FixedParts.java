package dev.joist.format.xlsx;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The parts that every workbook of Joist's has around its sheets.
 *
 * @param sheets their names, which need no escaping
 * @param filtered the last cell of each sheet that has a filter, by its number
 */
record FixedParts(List<String> sheets, Map<Integer, CellAddress> filtered, WrittenStyles styles) {
  static final String DECLARATION =
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
  static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
  private static final String RELATIONS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String CONTENT =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  static String sheet(int number) {
    return "xl/worksheets/sheet" + (number + 1) + ".xml";
  }

  private String forEachSheet(IntFunction<String> xml) {
    return IntStream.range(0, sheets.size()).mapToObj(xml).collect(Collectors.joining());
  }

  /**
   * Spreadsheets know a filter's range, and the row that every printed page repeats, by these
   * names.
   */
  private String definedNames() {
    StringBuilder names = new StringBuilder();
    filtered.forEach(
        (number, last) ->
            names.append(
                "<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"%1$s\" hidden=\"1\">'%2$s'!$A$1:$%3$s$%4$s</definedName><definedName name=\"_xlnm.Print_Titles\" localSheetId=\"%1$s\">'%2$s'!$1:$1</definedName>"
                    .formatted(
                        number,
                        sheets.get(number),
                        CellAddress.letters(last.column()),
                        last.row())));
    return names.isEmpty() ? "" : "<definedNames>" + names + "</definedNames>";
  }

  /** Returns each part's XML by its name, in the order in which readers expect them. */
  Map<String, String> all() {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put(
        "[Content_Types].xml",
        """
        <Types xmlns="%1$scontent-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Default Extension="xml" ContentType="application/xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="%2$ssheet.main+xml"/>
        %3$s
        <Override PartName="/xl/styles.xml" ContentType="%2$sstyles+xml"/>
        </Types>"""
            .formatted(
                PACKAGE,
                CONTENT,
                forEachSheet(
                    number ->
                        "<Override PartName=\"/%s\" ContentType=\"%sworksheet+xml\"/>"
                            .formatted(sheet(number), CONTENT))));
    parts.put(
        "_rels/.rels",
        """
        <Relationships xmlns="%srelationships">
        <Relationship Id="rId1" Type="%s/officeDocument" Target="xl/workbook.xml"/>
        </Relationships>"""
            .formatted(PACKAGE, RELATIONS));
    parts.put(
        "xl/workbook.xml",
        """
        <workbook xmlns="%s" xmlns:r="%s">
        <fileVersion appName="%s"/>
        <bookViews><workbookView/></bookViews>
        <sheets>%s</sheets>%s
        </workbook>"""
            .formatted(
                MAIN,
                RELATIONS,
                OwnCells.APPLICATION,
                forEachSheet(
                    number ->
                        "<sheet name=\"%1$s\" sheetId=\"%2$s\" r:id=\"rId%2$s\"/>"
                            .formatted(sheets.get(number), number + 1)),
                definedNames()));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        """
        <Relationships xmlns="%1$srelationships">
        %3$s
        <Relationship Id="rId%4$s" Type="%2$s/styles" Target="styles.xml"/>
        </Relationships>"""
            .formatted(
                PACKAGE,
                RELATIONS,
                forEachSheet(
                    number ->
                        "<Relationship Id=\"rId%1$s\" Type=\"%2$s/worksheet\" Target=\"worksheets/sheet%1$s.xml\"/>"
                            .formatted(number + 1, RELATIONS)),
                sheets.size() + 1));
    parts.put("xl/styles.xml", styles.xml());
    parts.replaceAll((name, xml) -> DECLARATION + xml);
    return parts;
  }
}
