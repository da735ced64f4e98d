package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SizeStatistics;
import org.apache.parquet.format.Type;

/**
 * Gathers one leaf column of a row group as compressed pages. It begins with a dictionary, and
 * gives that up if its first values show no gain, or once it has grown too large.
 */
final class LeafWriter implements ColumnWriter {
  /**
   * The entries at which a page ends. The first page also decides whether dictionary encoding saves
   * space.
   */
  private static final int PAGE_ENTRIES = 1 << 14;

  private static final int PAGE_BYTES = 128 << 10;

  /**
   * If a dictionary saved no space, this many chunks are written without one before it is tried
   * again.
   */
  private static final int CHUNKS_BETWEEN_TRIALS = 8;

  private static final int MAX_DICTIONARY_BYTES = 1 << 20;

  private final Node.Leaf leaf;
  private final PageEncoder encoder;
  private final boolean hasLengths;
  private final boolean isNarrow;
  private final IntList repetitions;

  /** The page's levels up to its last null. Any after that are the highest. */
  private final IntList definitions;

  private final IntList numbers;
  private final Bytes plain;
  private final Bytes pages;
  private final DictionaryBuilder dictionary;
  private Bounds bounds;
  private boolean usingDictionary;
  private int chunksUntilTrial;
  private int pageEntries;
  private long unpackedBytes;
  private long entries;
  private long values;
  private long valueBytes;

  LeafWriter(Node.Leaf leaf, PageEncoder encoder, LeafBuffers buffers) {
    repetitions = buffers.repetitions();
    definitions = buffers.definitions();
    numbers = buffers.numbers();
    plain = buffers.plain();
    pages = buffers.pages();
    this.leaf = leaf;
    this.encoder = encoder;
    hasLengths = leaf.width() == 0;
    isNarrow = !hasLengths && leaf.width() <= Long.BYTES;
    dictionary = buffers.dictionary();
    dictionary.setHasLengths(hasLengths);
    bounds = new Bounds(leaf);
    usingDictionary = leaf.physical() != Type.BOOLEAN;
  }

  @Override
  public void add(byte[] bytes, long[] spans, int from, int to) {
    int kept = from;
    long length = 0;
    for (int at = from; at < to; at++) {
      long span = spans[at];
      if (span == NULL) {
        addDefinition(pageEntries + at - from, 0);
      } else {
        spans[kept++] = span;
        length += Span.length(span);
      }
    }
    pageEntries += to - from;
    values += kept - from;
    valueBytes += length;
    addValues(bytes, spans, from, kept);
  }

  @Override
  public void add(ColumnVector column, long rows, long[] spans) {
    for (long rest = rows & column.nulls(); rest != 0; rest &= rest - 1) {
      addDefinition(pageEntries + Long.bitCount(rows & (Long.lowestOneBit(rest) - 1)), 0);
    }
    pageEntries += Long.bitCount(rows);
    long present = rows & ~column.nulls();
    int count = 0;
    long length = 0;
    for (long rest = present; rest != 0; rest &= rest - 1) {
      long span = column.span(Long.numberOfTrailingZeros(rest));
      spans[count++] = span;
      length += Span.length(span);
    }
    values += count;
    valueBytes += length;
    if (usingDictionary && column.dictionarySize() > 0) {
      dictionary.renumber(column, present, numbers);
    } else {
      addValues(column.bytes(), spans, 0, count);
    }
  }

  private void addValues(byte[] bytes, long[] spans, int from, int to) {
    if (usingDictionary) {
      addNumbered(bytes, spans, from, to);
    } else {
      addPlain(bytes, spans, from, to);
      addToBounds(bytes, spans, from, to);
    }
  }

  private void addNumbered(byte[] bytes, long[] spans, int from, int to) {
    if (isNarrow) {
      for (int at = from; at < to; at++) {
        numbers.add(dictionary.addNarrow(bytes, Span.start(spans[at]), leaf.width()));
      }
      return;
    }
    for (int at = from; at < to; at++) {
      numbers.add(dictionary.add(bytes, Span.start(spans[at]), Span.end(spans[at])));
    }
  }

  private void addPlain(byte[] bytes, long[] spans, int from, int to) {
    if (!isNarrow) {
      for (int at = from; at < to; at++) {
        addPlain(bytes, spans[at]);
      }
      return;
    }
    int width = leaf.width();
    int next = plain.extend(width * (to - from));
    byte[] into = plain.array();
    for (int at = from; at < to; at++, next += width) {
      Swar.setWord(into, next, Swar.word(bytes, Span.start(spans[at])));
    }
  }

  private void addPlain(byte[] bytes, long span) {
    if (hasLengths) {
      plain.addInt(Span.length(span));
    }
    plain.add(bytes, Span.start(span), Span.end(span));
  }

  private void addToBounds(byte[] bytes, long[] spans, int from, int to) {
    for (int at = from; at < to; at++) {
      bounds.add(bytes, Span.start(spans[at]), Span.end(spans[at]));
    }
  }

  private void addDefinition(int entry, int level) {
    while (definitions.size() < entry) {
      definitions.add(leaf.definition());
    }
    definitions.add(level);
  }

  /**
   * Adds one entry of a nested column. It has a value only if its definition level is the highest.
   */
  void addEntry(int definition, int repetition, byte[] bytes, long span) {
    addDefinition(pageEntries++, definition);
    repetitions.add(repetition);
    if (definition == leaf.definition()) {
      values++;
      valueBytes += Span.length(span);
      if (usingDictionary) {
        numbers.add(dictionary.add(bytes, Span.start(span), Span.end(span)));
      } else {
        addPlain(bytes, span);
        bounds.add(bytes, Span.start(span), Span.end(span));
      }
    }
  }

  /** Ends the page if it is full. Call this only between rows, since a row must not span pages. */
  void endPageIfFull() throws IOException {
    if (pageEntries >= PAGE_ENTRIES
        || plain.size() >= PAGE_BYTES
        || (usingDictionary && dictionary.values().size() >= MAX_DICTIONARY_BYTES)) {
      endPage();
    }
  }

  /**
   * Returns whether the dictionary can still be dropped: there are values, and no finished page
   * refers to it.
   */
  private boolean isOnTrial() {
    return values > 0 && values == numbers.size();
  }

  private void endPage() throws IOException {
    int bits = Math.max(1, HybridEncoder.bits(dictionary.size() - 1));
    if (isOnTrial()
        && dictionary.values().size() + values * bits / Byte.SIZE
            >= valueBytes + (hasLengths ? Integer.BYTES * values : 0)) {
      for (int i = 0; i < numbers.size(); i++) {
        addPlain(dictionary.values().array(), dictionary.span(numbers.get(i)));
      }
      numbers.clear();
      endDictionary();
      chunksUntilTrial = CHUNKS_BETWEEN_TRIALS;
    }
    Bytes body = encoder.begin();
    HybridEncoder.addLevels(repetitions, pageEntries, leaf.repetition(), body);
    HybridEncoder.addLevels(definitions, pageEntries, leaf.definition(), body);
    if (numbers.size() > 0) {
      body.add(bits);
      HybridEncoder.add(numbers, bits, body);
    } else if (leaf.physical() == Type.BOOLEAN) {
      addBits(body);
    } else {
      body.add(plain.array(), 0, plain.size());
    }
    unpackedBytes +=
        encoder.addDataPage(
            pageEntries, numbers.size() > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN, pages);
    entries += pageEntries;
    usingDictionary &= dictionary.values().size() < MAX_DICTIONARY_BYTES;
    pageEntries = 0;
    repetitions.clear();
    definitions.clear();
    numbers.clear();
    plain.clear();
  }

  private void endDictionary() {
    for (int number = 0; number < dictionary.size(); number++) {
      bounds.add(
          dictionary.values().array(),
          Span.start(dictionary.span(number)),
          Span.end(dictionary.span(number)));
    }
    dictionary.clear();
    usingDictionary = false;
  }

  private void addBits(Bytes body) {
    for (int at = 0; at < plain.size(); at += Byte.SIZE) {
      int packed = 0;
      for (int bit = 0; bit < Math.min(Byte.SIZE, plain.size() - at); bit++) {
        packed |= plain.array()[at + bit] << bit;
      }
      body.add(packed);
    }
  }

  long memoryBytes() {
    return pages.size()
        + plain.size()
        + dictionary.memoryBytes()
        + (long) Integer.BYTES * (repetitions.size() + definitions.size() + numbers.size());
  }

  /** Writes the chunk, which begins at an offset, and makes ready for the next. */
  ColumnMetaData writeChunk(long start, Bytes.Sink out) throws IOException {
    if (pageEntries > 0) {
      endPage();
    }
    ColumnMetaData chunk =
        new ColumnMetaData(
            leaf.physical(),
            List.of(Encoding.PLAIN, Encoding.RLE),
            leaf.path(),
            PageEncoder.CODEC,
            entries,
            0,
            0,
            start);
    // The last page has ended, so its buffer is free.
    Bytes dictionaryPage = plain;
    if (dictionary.size() > 0) {
      encoder.begin().add(dictionary.values().array(), 0, dictionary.values().size());
      unpackedBytes += encoder.addDictionaryPage(dictionary.size(), dictionaryPage);
      chunk
          .setEncodings(List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY))
          .setDictionary_page_offset(start)
          .setData_page_offset(start + dictionaryPage.size());
    }
    endDictionary();
    out.accept(dictionaryPage);
    out.accept(pages);
    chunk
        .setTotal_compressed_size((long) dictionaryPage.size() + pages.size())
        .setTotal_uncompressed_size(unpackedBytes)
        .setStatistics(bounds.statistics().setNull_count(entries - values));
    if (hasLengths) {
      chunk.setSize_statistics(new SizeStatistics().setUnencoded_byte_array_data_bytes(valueBytes));
    }
    dictionaryPage.clear();
    pages.clear();
    bounds = new Bounds(leaf);
    usingDictionary = leaf.physical() != Type.BOOLEAN && --chunksUntilTrial < 0;
    unpackedBytes = 0;
    entries = 0;
    values = 0;
    valueBytes = 0;
    return chunk;
  }
}
