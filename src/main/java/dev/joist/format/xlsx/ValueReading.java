package dev.joist.format.xlsx;

/** How the values that tasks stored for one column become cells. */
interface ValueReading {
  /** Returns the cell that holds a value exactly, which is text if no other does. */
  WrittenCell cell(String stored);

  /** Returns a value as text. */
  String text(String stored);

  /** Returns whether numbers that differ only in their spelling may mean different things. */
  boolean mayHoldCodes();
}
