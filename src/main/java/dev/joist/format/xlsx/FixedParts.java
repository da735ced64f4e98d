package dev.joist.format.xlsx;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** The numbers below this are those of built-in formats. */
  private static final int FIRST_CUSTOM_FORMAT = 164;

  /** The most that a format can show. */
  private static final int MAX_DECIMALS = 30;

  /** The first styles, by their numbers. One for each number of decimals follows. */
  enum Style {
    GENERAL(""),
    HEADER(""),
    DATE("yyyy\\-mm\\-dd"),
    SECONDS("yyyy\\-mm\\-dd\\ hh:mm:ss"),
    MILLISECONDS("yyyy\\-mm\\-dd\\ hh:mm:ss.000");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  private FixedParts() {}

  static int styleOfDecimals(int decimals) {
    return Style.values().length + Math.min(MAX_DECIMALS, decimals);
  }

  /** Returns each part's XML by its name, in the order in which readers expect them. */
  static Map<String, String> all() {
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
        <bookViews><workbookView/></bookViews>
        <sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
        </workbook>"""
            .formatted(MAIN, RELATIONS));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        """
        <Relationships xmlns="%1$srelationships">
        <Relationship Id="rId1" Type="%2$s/worksheet" Target="worksheets/sheet1.xml"/>
        <Relationship Id="rId2" Type="%2$s/styles" Target="styles.xml"/>
        </Relationships>"""
            .formatted(PACKAGE, RELATIONS));
    parts.put("xl/styles.xml", styles());
    parts.replaceAll((name, xml) -> DECLARATION + xml);
    return parts;
  }

  private static String styles() {
    List<String> codes =
        Stream.concat(
                Stream.of(Style.values()).map(style -> style.code),
                IntStream.rangeClosed(0, MAX_DECIMALS)
                    .mapToObj(decimals -> decimals == 0 ? "0" : "0." + "0".repeat(decimals)))
            .toList();
    List<String> formats = new ArrayList<>();
    StringBuilder styles = new StringBuilder();
    for (int style = 0; style < codes.size(); style++) {
      int id = codes.get(style).isEmpty() ? 0 : FIRST_CUSTOM_FORMAT + formats.size();
      if (id > 0) {
        formats.add("<numFmt numFmtId=\"%s\" formatCode=\"%s\"/>".formatted(id, codes.get(style)));
      }
      styles.append(
          "<xf numFmtId=\"%s\" fontId=\"%s\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>"
              .formatted(id, style == Style.HEADER.ordinal() ? 1 : 0));
    }
    return """
        <styleSheet xmlns="%s">
        <numFmts count="%s">%s</numFmts>
        <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
        <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="%s">%s</cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
        </styleSheet>"""
        .formatted(MAIN, formats.size(), String.join("", formats), codes.size(), styles);
  }
}
