package dev.joist.kernel.row;

/** An encoder of text whose cells can be taken apart again. */
public interface ReversibleCellEncoder extends CellEncoder {
  /** Adds each value of one of its cells, after its length. */
  void decode(byte[] bytes, long cell, Bytes out);
}
