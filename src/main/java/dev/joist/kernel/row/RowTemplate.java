package dev.joist.kernel.row;

import dev.joist.job.Side;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** One shape of output row: cells of the two sides, with fixed bytes around and between them. */
public final class RowTemplate implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final int NO_CELL = -1;

  /** What a step may write besides its cell: a length, a word, and the excess of a short copy. */
  private static final int STEP_BYTES = 1 + Long.BYTES + Bytes.SHORT_COPY_BYTES;

  private final Step[] steps;

  /**
   * A cell, if any, and then up to eight fixed bytes, which one store of a word writes.
   *
   * @param opens whether a stretch begins with it, and so has its length before it
   * @param closes whether that stretch ends with it
   */
  private record Step(
      boolean opens, boolean fromLeft, int cell, long word, int wordBytes, boolean closes)
      implements Serializable {
    static final Step NOTHING = new Step(false, true, NO_CELL, 0, 0, false);

    boolean hasLeftCell() {
      return fromLeft && cell != NO_CELL;
    }

    Step withoutCell() {
      return new Step(opens, fromLeft, NO_CELL, word, wordBytes, closes);
    }

    Step followedBy(byte value) {
      long longer = word | (value & 0xFFL) << (Byte.SIZE * wordBytes);
      return new Step(opens, fromLeft, cell, longer, wordBytes + 1, closes);
    }

    /** Writes at an index, and returns the index after it. */
    int write(byte[] bytes, long span, Bytes out, int at, int lengthAt) {
      int length = Span.length(span);
      byte[] into = out.arrayWithRoom(at, length + STEP_BYTES);
      if (cell != NO_CELL) {
        Bytes.copy(bytes, Span.start(span), into, at, length);
      }
      Swar.setWord(into, at + length, word);
      int end = at + length + wordBytes;
      if (!closes) {
        return end;
      }
      out.truncate(end);
      out.closeLength(lengthAt);
      return out.size();
    }

    Step closing() {
      return new Step(opens, fromLeft, cell, word, wordBytes, true);
    }
  }

  private RowTemplate(Step[] steps) {
    this.steps = steps;
  }

  public void write(Row left, Row right, Bytes out) {
    int at = out.size();
    int lengthAt = 0;
    for (Step step : steps) {
      Row row = step.fromLeft() ? left : right;
      long cell = step.cell() == NO_CELL ? 0 : row.cell(step.cell());
      lengthAt = step.opens() ? at++ : lengthAt;
      at = step.write(row.bytes(), cell, out, at, lengthAt);
    }
    out.truncate(at);
  }

  /** Writes a set of rows, each from the rows in its place in two batches. */
  public void write(RowBatch left, RowBatch right, long rows, RowBuffer to) throws IOException {
    for (long rest = rows; rest != 0; rest &= rest - 1) {
      write(left, right, Long.numberOfTrailingZeros(rest), to.bytes());
      to.endRow();
    }
  }

  public void write(RowBatch left, RowBatch right, int row, Bytes out) {
    int at = out.size();
    int lengthAt = 0;
    for (Step step : steps) {
      RowBatch batch = step.fromLeft() ? left : right;
      long cell = step.cell() == NO_CELL ? 0 : batch.cell(step.cell(), row);
      lengthAt = step.opens() ? at++ : lengthAt;
      at = step.write(batch.cellBytes(step.cell()), cell, out, at, lengthAt);
    }
    out.truncate(at);
  }

  /** Returns a template for each stretch, which writes it without its length. */
  public List<RowTemplate> stretches() {
    List<RowTemplate> stretches = new ArrayList<>();
    List<Step> bare = new ArrayList<>();
    for (Step step : steps) {
      bare.add(new Step(false, step.fromLeft(), step.cell(), step.word(), step.wordBytes(), false));
      if (step.closes()) {
        stretches.add(new RowTemplate(bare.toArray(new Step[0])));
        bare.clear();
      }
    }
    return stretches;
  }

  /** Returns the left's cells that it writes, in order. */
  public int[] leftCells() {
    return Arrays.stream(steps).filter(Step::hasLeftCell).mapToInt(Step::cell).toArray();
  }

  /** Returns a template that writes all the rest. */
  public RowTemplate withoutLeftCells() {
    return new RowTemplate(
        Arrays.stream(steps)
            .map(step -> step.hasLeftCell() ? step.withoutCell() : step)
            .filter(step -> !step.equals(Step.NOTHING))
            .toArray(Step[]::new));
  }

  /** Returns the cell of a side that is all that it writes, or else {@link #NO_CELL}. */
  public int onlyCell(Side side) {
    Step first = steps[0];
    return steps.length == 1 && first.wordBytes() == 0 && first.fromLeft() == (side == Side.LEFT)
        ? first.cell()
        : NO_CELL;
  }

  /** Builds a template from left to right. */
  public static final class Builder {
    private final Deque<Step> steps = new ArrayDeque<>();
    private boolean opening;

    public void constant(byte[] bytes) {
      for (byte value : bytes) {
        if (opening || steps.isEmpty() || steps.getLast().wordBytes() == Long.BYTES) {
          cell(Side.LEFT, NO_CELL);
        }
        steps.add(steps.removeLast().followedBy(value));
      }
    }

    public void cell(Side side, int cell) {
      steps.add(new Step(opening, side == Side.LEFT, cell, 0, 0, false));
      opening = false;
    }

    /**
     * Begins a stretch that is written after its length, as {@link Bytes#openLength} does. A
     * template that has one consists of them.
     */
    public void openLength() {
      opening = true;
    }

    public void closeLength() {
      if (opening) {
        cell(Side.LEFT, NO_CELL);
      }
      steps.add(steps.removeLast().closing());
    }

    public RowTemplate build() {
      return new RowTemplate(steps.toArray(new Step[0]));
    }
  }
}
