package dev.joist.format.parquet.write;

import dev.joist.kernel.row.Bytes;
import dev.joist.table.file.PageBuffers;

/** All that grows in a {@link LeafWriter}, which the next task's can use again. */
record LeafBuffers(
    IntList repetitions,
    IntList definitions,
    IntList numbers,
    Bytes plain,
    Bytes pages,
    DictionaryBuilder dictionary) {
  static final PageBuffers.Pool<LeafBuffers> SPARE =
      new PageBuffers.Pool<>(LeafBuffers::new, LeafBuffers::clear);

  private LeafBuffers() {
    this(
        new IntList(),
        new IntList(),
        new IntList(),
        new Bytes(0),
        new Bytes(0),
        new DictionaryBuilder());
  }

  private void clear() {
    repetitions.clear();
    definitions.clear();
    numbers.clear();
    plain.clear();
    pages.clear();
    dictionary.clear();
  }
}
