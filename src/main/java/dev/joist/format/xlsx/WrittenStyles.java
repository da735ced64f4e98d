package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The styles of a workbook that is being written: the general one, the header's, and one for each
 * format.
 */
final class WrittenStyles {
  static final int GENERAL = 0;
  static final int HEADER = 1;

  /** The numbers below this are those of built-in formats. */
  private static final int FIRST_CUSTOM_FORMAT = 164;

  private static final String STYLE =
      "<xf numFmtId=\"%s\" fontId=\"%s\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>";

  private final Map<String, Integer> byFormat = new LinkedHashMap<>();

  /** Takes the codes of formats, which may repeat. */
  WrittenStyles(List<String> formats) {
    for (String format : formats) {
      if (!format.isEmpty()) {
        byFormat.putIfAbsent(format, HEADER + 1 + byFormat.size());
      }
    }
  }

  int of(String format) {
    return format.isEmpty() ? GENERAL : requireNonNull(byFormat.get(format));
  }

  String xml() {
    StringBuilder formats = new StringBuilder();
    StringBuilder styles = new StringBuilder(STYLE.formatted(0, 0) + STYLE.formatted(0, 1));
    int id = FIRST_CUSTOM_FORMAT;
    for (String format : byFormat.keySet()) {
      formats.append(
          "<numFmt numFmtId=\"%s\" formatCode=\"%s\"/>"
              .formatted(id, format.replace("\"", "&quot;")));
      styles.append(STYLE.formatted(id++, 0));
    }
    return """
        <styleSheet xmlns="%s">
        %s
        <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
        <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
        <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="%s">%s</cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
        </styleSheet>"""
        .formatted(
            FixedParts.MAIN,
            byFormat.isEmpty()
                ? ""
                : "<numFmts count=\"%s\">%s</numFmts>".formatted(byFormat.size(), formats),
            HEADER + 1 + byFormat.size(),
            styles);
  }
}
