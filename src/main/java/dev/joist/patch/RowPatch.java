package dev.joist.patch;

import static java.util.Objects.requireNonNull;

import dev.joist.job.EmptyCells;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the values of one row after its change. For one thread. */
final class RowPatch {
  private final PatchRule rule;
  private final PatchRule.Column[] columns;
  private final @Nullable Conversion[] fits;
  private final Readings.@Nullable Reading reading;

  /** Where a change has each of its values, and then its address. */
  private final int[] given;

  private final int[] olds;
  private final boolean[] changed;
  private final Bytes decoded = new Bytes();
  private final MadeRow made;
  private byte[] oldBytes = decoded.array();
  private byte[] newBytes = decoded.array();
  private boolean hasBase;

  RowPatch(PatchRule rule) {
    this.rule = rule;
    columns = rule.columns().toArray(PatchRule.Column[]::new);
    fits = new Conversion[columns.length];
    List<Fit> taken = new ArrayList<>();
    for (int column = 0; column < columns.length; column++) {
      Fit fit = columns[column].fit();
      if (fit != null) {
        fits[column] = fit.open();
        taken.add(fit);
      }
    }
    KeyRule.Conventions conventions = taken.get(0).conventions();
    reading = conventions.nullValues().isEmpty() ? null : new Readings(List.of(conventions)).of(0);
    given = new int[taken.size() + 1];
    olds = new int[columns.length];
    changed = new boolean[columns.length];
    made =
        new MadeRow(
            rule.result().layout(),
            Stream.concat(
                    rule.columns().stream().map(PatchRule.Column::type), Stream.of(RowAddress.TYPE))
                .toList());
    made.values[columns.length].setOrigin(rule.options().input());
  }

  /**
   * Moves to a change, and to the row that it is for unless there is none. Every value is then the
   * old one.
   */
  void begin(@Nullable Row base, Row change) {
    newBytes = change.bytes();
    ChangeEncoder.read(newBytes, change.cell(rule.changeCell()), given);
    MadeRow.point(made.values[columns.length], newBytes, given[given.length - 1]);
    hasBase = base != null;
    int at = 0;
    ReversibleCellEncoder verbatim = rule.base().verbatim();
    decoded.clear();
    if (base == null) {
      for (int column = 0; column < columns.length; column++) {
        decoded.addNull();
      }
      oldBytes = decoded.array();
    } else if (verbatim != null) {
      verbatim.decode(base.bytes(), base.cell(rule.base().cell()), decoded);
      oldBytes = decoded.array();
    } else {
      oldBytes = base.bytes();
      at = Span.start(base.cell(rule.base().cell()));
    }
    for (int column = 0;
        column < columns.length;
        column++, at = Bytes.skipNullable(oldBytes, at, 1)) {
      olds[column] = at;
      keep(column);
    }
  }

  RowAddress address() {
    return RowAddress.read(
        rule.options().input(), newBytes, Bytes.contentStart(newBytes, given[given.length - 1]));
  }

  /**
   * Applies the change, and returns whether any value differs now.
   *
   * @throws BadValueException if a value does not fit, or is in doubt
   */
  boolean apply() {
    boolean any = false;
    for (int column = 0, value = 0; column < columns.length; column++) {
      Conversion fit = fits[column];
      if (fit != null) {
        int at = given[value++];
        // A key that matched keeps the base's spelling.
        if (!ChangeEncoder.isAbsent(newBytes, at) && !(hasBase && columns[column].isKey())) {
          take(column, fit, at);
        }
        any |= changed[column];
      }
    }
    return any;
  }

  private void take(int column, Conversion fit, int at) {
    PatchRule.Column own = columns[column];
    ColumnType from = requireNonNull(own.fit()).from();
    ColumnVector value = made.values[column];
    long span = Bytes.isNull(newBytes, at) ? 0 : Span.content(newBytes, at);
    boolean isEmpty =
        Span.length(span) == 0
            || (from.isText()
                && !own.type().isText()
                && Spaces.skip(newBytes, Span.start(span), Span.end(span)) == Span.end(span));
    if (isEmpty && own.emptyIsInDoubt()) {
      takeEmpty(column);
    } else if (!(from == own.type() && isOld(column, newBytes, span, Bytes.isNull(newBytes, at)))) {
      if (Bytes.isNull(newBytes, at) || (from.isText() && !isEmpty && standsForNull(span))) {
        MadeRow.setNull(value);
      } else {
        MadeRow.convert(value, fit, newBytes, span);
      }
      changed[column] = !isOld(column, value.bytes(), value.span(0), value.isNull(0));
      value.setOrigin(own.type().isText() ? rule.options().input() : own.origin());
    }
  }

  private boolean standsForNull(long span) {
    int from = Spaces.skip(newBytes, Span.start(span), Span.end(span));
    return reading != null
        && from < Span.end(span)
        && reading.isNull(newBytes, from, Spaces.skipBack(newBytes, from, Span.end(span)));
  }

  private void takeEmpty(int column) {
    if (Span.length(old(column)) == 0 || rule.options().empty() == EmptyCells.KEEP) {
      return;
    }
    if (rule.options().empty() == EmptyCells.REFUSE) {
      throw BadValueException.endingRun(
          "the column "
              + Phrases.quoted(columns[column].name())
              + " is empty, where the base has a value",
          "Say what an empty cell means: --empty keep leaves the value, and --empty clear removes it.");
    }
    MadeRow.setNull(made.values[column]);
    changed[column] = true;
  }

  private boolean isOld(int column, byte[] bytes, long span, boolean isNull) {
    return Span.haveSameBytes(bytes, span, oldBytes, old(column))
        && (isNull == wasNull(column) || rule.base().lacksNulls());
  }

  private void keep(int column) {
    MadeRow.point(made.values[column], oldBytes, olds[column]);
    made.values[column].setOrigin(columns[column].origin());
    changed[column] = false;
  }

  boolean isChanged(int column) {
    return changed[column];
  }

  boolean wasNull(int column) {
    return Bytes.isNull(oldBytes, olds[column]);
  }

  byte[] oldBytes() {
    return oldBytes;
  }

  /** Returns the {@link Span} of an old value, which is empty for a null. */
  long old(int column) {
    return wasNull(column) ? 0 : Span.content(oldBytes, olds[column]);
  }

  ColumnVector value(int column) {
    return made.values[column];
  }

  Row encode() throws IOException {
    return made.encode();
  }
}
