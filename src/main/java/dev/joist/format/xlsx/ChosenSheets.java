package dev.joist.format.xlsx;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.Listing;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileHead;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The sheets that an input reads in one workbook.
 *
 * @param sheets those to read: in the order of the options, and for a glob in that of the workbook
 * @param passedOver those that a glob fits but does not take, each with the reason
 * @param mayBeSeveral whether the options can choose more than one sheet
 */
record ChosenSheets(List<Workbook.Sheet> sheets, List<String> passedOver, boolean mayBeSeveral) {
  private static final int LISTED = 12;

  static ChosenSheets of(List<String> options, Workbook book, FileHead file) throws IOException {
    List<String> names = book.sheets().stream().map(Workbook.Sheet::name).toList();
    Set<Workbook.Sheet> taken = new LinkedHashSet<>();
    Set<Workbook.Sheet> passed = new LinkedHashSet<>();
    boolean hasGlob = false;
    for (String asked : options) {
      List<Integer> named = ColumnNames.candidates(names, asked);
      if (named.size() == 1) {
        taken.add(book.sheets().get(named.get(0)));
        continue;
      }
      hasGlob = true;
      List<Workbook.Sheet> fitting = fitting(asked, book, file);
      for (Workbook.Sheet sheet : fitting) {
        (isVisiblyFilled(sheet, book) ? taken : passed).add(sheet);
      }
      if (fitting.stream().noneMatch(taken::contains)) {
        throw new InvalidJobException(
            "%s has no %s %s: its sheets are %s."
                .formatted(
                    file.name(),
                    fitting.isEmpty() ? "sheet" : "visible sheet with cells that fits",
                    Phrases.quoted(asked),
                    ColumnNames.list(names)));
      }
    }
    passed.removeAll(taken);
    return new ChosenSheets(
        List.copyOf(taken),
        passed.stream()
            .map(
                sheet ->
                    Phrases.quoted(sheet.name()) + (sheet.visible() ? " (empty)" : " (hidden)"))
            .toList(),
        hasGlob || options.size() > 1);
  }

  /**
   * Returns the one sheet that is read when none is named, or none if no visible sheet has cells.
   */
  static ChosenSheets byDefault(Workbook book, String file) throws IOException {
    List<Workbook.Sheet> filled = new ArrayList<>();
    for (Workbook.Sheet sheet : book.sheets()) {
      if (isVisiblyFilled(sheet, book)) {
        filled.add(sheet);
      }
    }
    if (filled.size() > 1) {
      throw new InvalidJobException(
          file
              + " has several sheets with cells: "
              + ColumnNames.list(filled.stream().map(Workbook.Sheet::name).toList())
              + ". Choose one with --sheet, or all with --sheet '*' (with left- or right- for one input).");
    }
    return new ChosenSheets(filled, List.of(), false);
  }

  private static boolean isVisiblyFilled(Workbook.Sheet sheet, Workbook book) throws IOException {
    if (!sheet.visible()) {
      return false;
    }
    try (SheetRows rows = new SheetView(sheet, SheetArea.Range.WHOLE_SHEET).open(book)) {
      while (rows.next()) {
        if (rows.width() > 0) {
          return true;
        }
      }
      return false;
    }
  }

  /** Ignores case, as a spreadsheet does in the names of sheets. */
  private static List<Workbook.Sheet> fitting(String glob, Workbook book, FileHead file) {
    try {
      Listing listing = new Listing(List.of(glob.toLowerCase(Locale.ROOT)), List.of());
      return book.sheets().stream()
          .filter(
              sheet -> listing.takes(file.location().child(sheet.name().toLowerCase(Locale.ROOT))))
          .toList();
    } catch (InvalidJobException noGlob) {
      // Then it was meant as a name, and the list of sheets is the better help.
      return List.of();
    }
  }

  /** Returns what the summary should say. */
  List<String> notes() {
    return passedOver.isEmpty()
        ? List.of()
        : List.of(
            "--sheet passed over "
                + Phrases.list(passedOver, LISTED)
                + (passedOver.size() > LISTED
                    ? " and " + (passedOver.size() - LISTED) + " more."
                    : "."));
  }
}
