package dev.joist.format.xlsx;

import java.util.LinkedHashMap;
import java.util.Map;

/** The parts that every workbook of Joist's has around its sheet. */
final class FixedParts {
  static final String DECLARATION =
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
  static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  static final String SHEET = "xl/worksheets/sheet1.xml";

  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
  private static final String RELATIONS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String CONTENT =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  private FixedParts() {}

  /** Returns each part's XML by its name, in the order in which readers expect them. */
  static Map<String, String> all(WrittenStyles styles) {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put(
        "[Content_Types].xml",
        """
        <Types xmlns="%1$scontent-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Default Extension="xml" ContentType="application/xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="%2$ssheet.main+xml"/>
        <Override PartName="/%3$s" ContentType="%2$sworksheet+xml"/>
        <Override PartName="/xl/styles.xml" ContentType="%2$sstyles+xml"/>
        </Types>"""
            .formatted(PACKAGE, CONTENT, SHEET));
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
        <sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
        </workbook>"""
            .formatted(MAIN, RELATIONS, OwnCells.APPLICATION));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        """
        <Relationships xmlns="%1$srelationships">
        <Relationship Id="rId1" Type="%2$s/worksheet" Target="worksheets/sheet1.xml"/>
        <Relationship Id="rId2" Type="%2$s/styles" Target="styles.xml"/>
        </Relationships>"""
            .formatted(PACKAGE, RELATIONS));
    parts.put("xl/styles.xml", styles.xml());
    parts.replaceAll((name, xml) -> DECLARATION + xml);
    return parts;
  }
}
