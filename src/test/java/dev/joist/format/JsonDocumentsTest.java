package dev.joist.format;

import static dev.joist.format.FormatExamples.assertFails;
import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * JSON whose rows are not its lines. In the examples, ~ is a line break and ' is a double quote.
 */
class JsonDocumentsTest extends FormatExamples {
  private static final String BOTH = "k,name\n1,one\n2,two\n";

  private void write(String name, String text) throws IOException {
    shell.write(name, text.replace('~', '\n').replace('\'', '"'));
  }

  private Shell.Result readJson(String text, String options) throws IOException {
    write("l.json", text);
    return join("l.json", options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    {'n':2,'data':[{'k':1},{'k':2}],'errors':[],'tags':['a']}     |
    {~ 'a': {'b': [~ {'k': 1},~ {'k': 2}~ ]},~ 'next': null~}~     |
    {'data':[]}~{'data':[{'k':1}]}~{'data':[{'k':2}]}~{'data':null} |
    {~'data':[{'k':1}]~}{~'s':'\\\\\\']}','d\\u0061ta':[{'k':2}]~}    |
    [{'k':1}]~[]~[{'k':2}]                                         |
    [{'k':1}][{'k':2}]                                             |
    {~ 'k': 1~}~{~ 'k': 2~}~                                       |
    {'k':1}~{~'k':2~}                                              | --records .
    {'errors':[{'k':3}],'data':{'items':[{'k':1},{'k':2}]}}        | --records data.items
    {'k':9,'a':{},'a.b':[{'k':1},{'k':2}]}                         | --records a.b
    [{'data':[{'k':1}]},{'data':[{'k':2}]}]                        | --records data
    """)
  void theRowsAreFound(String text, @Nullable String options) throws IOException {
    assertOutput(BOTH, readJson(text, requireNonNullElse(options, "")));
  }

  @Test
  void theSummaryNamesTheArrayThatWasChosen() throws IOException {
    assertSays(
        "l.json: the rows are those of the array \"a.b\".", readJson("{'a':{'b':[{'k':1}]}}", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    {'a':[{'k':1}],'b':{'c':[{'x':1}]}}    |               | 2 | arrays of objects: "a", "b.c". Name the one
    {'a':[{'k':1}]}~{'b':[{'k':1}]}        |               | 2 | --records
    {~'k':1,'a':[{'k':2}]~}                |               | 2 | give --records . for the outermost
    {'a':[{'k':1}],'n':{}}                 | --records n   | 2 | has no array "n": its arrays of objects are "a"
    {'a':[{'id':1}]}                       |               | 2 | its columns are "id"
    {'a':[{'k':1}]}~~{'error':'slow down'} |               | 3 | line 3: the document has no array "a"
    {'a':[{'k':1}]}~{'a':7}                | --records a   | 3 | line 2: the document has no array "a"
    {'b':[]}~{'a':[{'k':1}]}               |               | 3 | line 1: the document has no array "a"
    {'a':[{'k':1}]}~Bad gateway            |               | 3 | line 2: text that is no JSON
    {'a':[{'k':1}]~'n':1}                  |               | 3 | line 2: a comma or a closing bracket is missing
    {~'s':'x',~'a':[~{'k':~1},~7~]}        |               | 3 | line 6: it is not a JSON object
    """)
  void whatIsInDoubtStopsTheRun(String text, @Nullable String options, int exit, String message)
      throws IOException {
    assertFails(exit, message, readJson(text, "-o ~/out.csv " + requireNonNullElse(options, "")));
  }

  @Test
  void aDocumentThatIsCutOffAnywhereIsBadData() throws IOException {
    String whole = "{~'n':'x','a':[{'k':1},~{'k':2}],'next':null~}";
    for (int length = 1; length < whole.length(); length++) {
      Shell.Result result = readJson(whole.substring(0, length), "--rejects ~/bad.csv");
      assertEquals(3, result.exit(), whole.substring(0, length) + result.err());
    }
  }

  @Test
  void linesWithAKeyOfTheirOwnStayRows() throws IOException {
    assertOutput("k\n\"\"\n2\n", readJson("{'a':[{'k':1}]}~{'k':2}", "--select k"));
    Shell.Result result = readJson("{'K':1,'a':[{'k':2}]}", "--select name");
    assertOutput("name\none\n", result);
    assertSays("To read the objects in \"a\" instead, use --records.", result);
    write("l.json", "{'u':{'id':1},'a':[{'u':{'id':2}}]}~{'u':{'id':1}}");
    assertOutput("name\none\none\n", join("l.json", "r.csv", "--on u.id=k --select name"));
  }

  @Test
  void theLimitIsThatOfOneRow() throws IOException {
    String padding = "'pad':'" + "x".repeat(300_000) + "'";
    String text =
        "{" + padding + ",'a':[" + "{'k':9},".repeat(40_000) + "{'k':1},{'k':2}]," + padding + "}";
    assertOutput(BOTH, readJson(text, "--how inner --max-record-size 1k"));
    assertFails(
        3,
        "line 2: the row is longer",
        readJson("{'a':[{'k':1},~{" + padding + "}]}", "--max-record-size 1k"));
    assertFails(
        3,
        "say so with --records",
        readJson(text.replaceFirst("pad", "k"), "--max-record-size 1k"));
  }

  @Test
  void theFilesOfAFolderAgreeOnTheirArray() throws IOException {
    write("l/1.json", "{'data':[{'k':1}],'errors':[]}");
    write("l/2.json", "{'data':[{'k':2}]}");
    write("l/3.json", "{'data':[],'next':null}");
    assertOutput(BOTH, join("l", ""));
    write("l/4.json", "{'data':[],'errors':[{'k':3}]}");
    assertFails(2, "say where the rows are with --records", join("l", ""));
    assertOutput(BOTH, join("l", "--records data"));
    write("l/4.json", "{'error':'slow down'}");
    assertFails(2, "say where the rows are with --records", join("l", ""));
  }

  @Test
  void aDocumentThatHoldsRejectsIsNotReplacedUnasked() throws IOException {
    write("kept.json", "{'old':[{'input':1,'file':1,'line':1,'reason':1,'text':1}]}");
    assertFails(2, "--overwrite", readJson("{'k':1}", "--rejects ~/kept.json"));
  }

  @Test
  void aRowThatLacksItsKeyIsNotTakenForAnEmptyPage() throws IOException {
    write("l/1.json", "{'k':1,'tags':[]}");
    write("l/2.json", "{'tags':[]}");
    assertFails(
        2, "l/2.json seems to have its rows in \"tags\", but l/1.json in no array", join("l", ""));
    assertOutput("k,tags,name\n1,[],one\n,[],\n", join("l", "--records ."));
  }
}
