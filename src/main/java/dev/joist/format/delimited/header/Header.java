package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.table.ColumnNames;
import dev.joist.table.header.HeaderRows;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A file's header, for judging the rows below it.
 *
 * @param names its columns, in the file's order
 * @param rows its rows that are not blank, as they would be repeated
 * @param longerRows how many of the first rows have one value more than the header, if most do and
 *     none has the header's width; otherwise 0
 * @param isUnderlined whether the line under it is only dashes
 * @param skippedBelow the first of the lines that {@code --skip-after-header} leaves out
 */
public record Header(
    List<String> names,
    HeaderRows rows,
    int longerRows,
    boolean isUnderlined,
    List<String> skippedBelow)
    implements Serializable {

  /** Returns how many known lines follow the header. They may also follow any repetition of it. */
  public int linesBelow() {
    return isUnderlined ? 1 : skippedBelow.size();
  }

  /**
   * Returns the options that read a file with one more column in front of these.
   *
   * @param data where its first row begins
   */
  public String optionsForUnnamedFirstColumn(String input, Dialect dialect, TextPosition data) {
    String first = "row";
    while (!ColumnNames.candidates(names, first).isEmpty()) {
      first += "_";
    }
    List<String> columns = new ArrayList<>(List.of(first));
    names.forEach(name -> columns.add(Phrases.visible(name)));
    String delimiter = dialect.delimiter() + (dialect.spaceAfter() ? " " : "");
    return new PastableOptions(input)
        .with("skip", Long.toString(data.line() - 1))
        .with("delimiter", delimiter.equals("\t") ? "tab" : Phrases.visible(delimiter))
        .with("columns", columns)
        .toString();
  }
}
