package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNull;

import dev.joist.report.SummarySheet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The styles of a workbook that is being written: the general one, the header's, one for each
 * format, and those of a summary.
 */
final class WrittenStyles {
  static final int GENERAL = 0;
  static final int HEADER = 1;

  /** The numbers below this are those of built-in formats. */
  private static final int FIRST_CUSTOM_FORMAT = 164;

  private static final String STYLE =
      "<xf numFmtId=\"%s\" fontId=\"%s\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>";

  private final Map<String, Integer> byFormat = new LinkedHashMap<>();

  private final List<Look> looks;

  /**
   * A style of a summary.
   *
   * @param format the code of its numbers' format, or nothing for text
   * @param alignsRight whether its text stands over numbers
   */
  record Look(SummarySheet.Style style, String format, boolean alignsRight) {}

  /** Takes the codes of formats, and the styles of any summary. Both may repeat. */
  WrittenStyles(List<String> formats, List<Look> ofSummary) {
    looks = ofSummary.stream().distinct().toList();
    for (String format :
        Stream.concat(formats.stream(), looks.stream().map(Look::format)).toList()) {
      if (!format.isEmpty()) {
        byFormat.putIfAbsent(format, HEADER + 1 + byFormat.size());
      }
    }
  }

  int of(String format) {
    return format.isEmpty() ? GENERAL : requireNonNull(byFormat.get(format));
  }

  int of(Look look) {
    return HEADER + 1 + byFormat.size() + looks.indexOf(look);
  }

  private String xml(Look look) {
    int font =
        switch (look.style()) {
          case TITLE -> 2;
          case HEADING, TOTAL -> 1;
          case PLAIN, SIGNATURE -> 0;
        };
    int border =
        look.style() == SummarySheet.Style.TOTAL
            ? 1
            : look.style() == SummarySheet.Style.SIGNATURE ? 2 : 0;
    return ("<xf numFmtId=\"%s\" fontId=\"%s\" fillId=\"%s\" borderId=\"%s\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\" applyBorder=\"1\" applyAlignment=\"1\">"
            + "<alignment horizontal=\"%s\" vertical=\"%s\" wrapText=\"1\"/></xf>")
        .formatted(
            look.format().isEmpty() ? 0 : FIRST_CUSTOM_FORMAT + of(look.format()) - HEADER - 1,
            font,
            look.style() == SummarySheet.Style.HEADING ? 2 : 0,
            border,
            look.alignsRight() ? "right" : "left",
            look.style() == SummarySheet.Style.SIGNATURE ? "bottom" : "top");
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
    looks.forEach(look -> styles.append(xml(look)));
    return """
        <styleSheet xmlns="%s">
        %s
        <fonts count="3"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="15"/><name val="Calibri"/></font></fonts>
        <fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFE8ECF1"/></patternFill></fill></fills>
        <borders count="3"><border><left/><right/><top/><bottom/><diagonal/></border><border><left/><right/><top style="thin"/><bottom/><diagonal/></border><border><left/><right/><top/><bottom style="thin"/><diagonal/></border></borders>
        <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
        <cellXfs count="%s">%s</cellXfs>
        <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
        </styleSheet>"""
        .formatted(
            FixedParts.MAIN,
            byFormat.isEmpty()
                ? ""
                : "<numFmts count=\"%s\">%s</numFmts>".formatted(byFormat.size(), formats),
            HEADER + 1 + byFormat.size() + looks.size(),
            styles);
  }
}
