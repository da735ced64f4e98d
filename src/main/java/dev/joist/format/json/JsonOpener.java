package dev.joist.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFile;
import dev.joist.table.TableOpener;
import dev.joist.table.file.TextFile;
import dev.joist.table.file.UnpaddedInputStream;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;

/** Opens the JSON files of one input, and settles where the rows of each are. */
final class JsonOpener implements TableOpener {
  private static final int HEAD_BYTES = 4 << 10;
  private static final Pattern ARRAY_OF_OBJECTS = Pattern.compile("\\s*\\[\\s*[{\\]]");
  private static final String FOR_ONE = " (with left- or right- for one input).";

  private final ReadOptions options;
  private final LayoutAgreement agreement = new LayoutAgreement();

  JsonOpener(ReadOptions options) {
    this.options = options;
  }

  @Override
  public TableFile open(FileHead head, List<Input> readers) throws IOException {
    TextFile text = TextFile.of(head, options.input().encoding());
    String records = options.input().records();
    if (records != null) {
      return openAt(records, text, head);
    }
    String start;
    try (InputStream in = text.open(head, read -> {})) {
      start = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    }
    if (ARRAY_OF_OBJECTS.matcher(start).lookingAt()
        || (JsonFormat.namesArray(text.name()) && start.stripLeading().startsWith("["))) {
      return JsonFile.open(text, JsonLayout.OUTERMOST, options, List.of(), true);
    }
    boolean isIndented;
    try (InputStream in = text.open(head, read -> {})) {
      isIndented = SpanningValues.beginsWithOne(in);
    }
    DocumentOutline outline = outline(text, head);
    return isWrapper(outline, isIndented || JsonFormat.namesArray(text.name()))
        ? openWrapped(text, outline)
        : openObjects(text, outline, isIndented, start.stripLeading().matches("(?s)[{\\[].*"));
  }

  private DocumentOutline outline(TextFile text, FileHead head) throws IOException {
    try (InputStream in = text.open(head, read -> {})) {
      return DocumentOutline.of(
          new UnpaddedInputStream(in, options.maxRecordBytes()), options.keys());
    }
  }

  private TableFile openAt(String records, TextFile text, FileHead head) throws IOException {
    try {
      return JsonFile.open(text, JsonLayout.ofOption(records), options, List.of(), true);
    } catch (NoSuchArrayException wrongPath) {
      DocumentOutline outline = outline(text, head);
      List<String> arrays = outline.arrays();
      if (arrays.contains(records)) {
        throw wrongPath.asBadData(text.name());
      }
      throw new InvalidJobException(
          "%s has no array %s%s"
              .formatted(
                  text.name(),
                  Phrases.quoted(records),
                  arrays.isEmpty()
                      ? ". Check --records, or give it only for the other input."
                      : ": its arrays of objects are "
                          + ColumnNames.list(arrays)
                          + ". Name one with --records"
                          + FOR_ONE));
    }
  }

  /**
   * Returns whether the objects of a file only wrap its rows. The key shows that best. Where it is
   * found nowhere, a file that is one document is still taken for a wrapper, and lines never are.
   *
   * @param isDocument whether its name or its indentation shows that the file is not JSON Lines
   */
  private boolean isWrapper(DocumentOutline outline, boolean isDocument) {
    if (outline.hasOwnKey() || outline.rowsHaveKey()) {
      return !outline.hasOwnKey();
    }
    boolean isEmptyPage = !outline.emptyArrays().isEmpty() && !options.keys().isEmpty();
    return isDocument && outline.isOneDocument() && (!outline.arrays().isEmpty() || isEmptyPage);
  }

  private TableFile openWrapped(TextFile text, DocumentOutline outline) throws IOException {
    UnreadableJsonException fault = outline.fault();
    List<String> arrays = outline.arrays();
    if (fault != null && arrays.size() != 1) {
      throw fault.asBadData(text.name());
    }
    if (arrays.size() > 1) {
      throw new InvalidJobException(
          "%s has several arrays of objects: %s. Name the one that holds the rows with --records"
                  .formatted(text.name(), ColumnNames.list(arrays))
              + FOR_ONE);
    }
    agreement.addWrapper(
        text.name(), arrays.isEmpty() ? outline.emptyArrays() : arrays, outline.rowsHaveKey());
    if (arrays.isEmpty()) {
      return new TableFile.Empty(0);
    }
    try {
      return JsonFile.open(
          text,
          new JsonLayout(arrays.get(0)),
          options,
          List.of("the rows are those of the array " + Phrases.quoted(arrays.get(0)) + "."),
          true);
    } catch (NoSuchArrayException inFirstPage) {
      throw inFirstPage.asBadData(text.name());
    }
  }

  private TableFile openObjects(
      TextFile text, DocumentOutline outline, boolean isIndented, boolean beginsLikeJson)
      throws IOException {
    List<String> notes = List.of();
    boolean couldWrap =
        outline.rowsHaveKey() || (options.keys().isEmpty() && !outline.arrays().isEmpty());
    if (couldWrap && (isIndented || outline.isOneDocument())) {
      String arrays = ColumnNames.list(outline.arrays());
      if (isIndented
          && (outline.isOneDocument() || options.keys().isEmpty())
          && outline.fault() == null) {
        throw new InvalidJobException(
            "%s could have its rows in %s, or its outermost objects could be the rows. Name the array with --records, or give --records . for the outermost objects"
                    .formatted(text.name(), arrays)
                + FOR_ONE);
      }
      notes =
          List.of(
              "each outermost object is one row. To read the objects in "
                  + arrays
                  + " instead, use --records.");
    }
    TableFile file;
    try {
      file =
          JsonFile.open(
              text,
              isIndented ? JsonLayout.OUTERMOST : JsonLayout.LINES,
              options,
              notes,
              beginsLikeJson);
    } catch (BadDataException unreadable) {
      throw outline.arrays().isEmpty() || !outline.isOneDocument() || outline.fault() != null
          ? unreadable
          : new BadDataException(
              unreadable.getMessage()
                  + " If the rows are in "
                  + ColumnNames.list(outline.arrays())
                  + ", say so with --records.");
    }
    if (file.estimate().rows() > 0) {
      List<String> names = file.schema().names();
      agreement.addObjects(
          text.name(),
          options.keys().stream().anyMatch(key -> !ColumnNames.candidates(names, key).isEmpty()));
    }
    return file;
  }
}
