package dev.joist.format.parquet.read;

/**
 * The decoders of one page.
 *
 * @param entries its values and nulls
 * @param valueBytes what one value may be expected to take: at least 1
 */
record DataPage(
    int entries,
    int valueBytes,
    IntDecoder repetitions,
    IntDecoder definitions,
    ValueDecoder values) {}
