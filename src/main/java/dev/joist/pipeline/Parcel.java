package dev.joist.pipeline;

import dev.joist.storage.Blob;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;

/**
 * What a read step emits: rows or, under a reserved key, its outcome. They share one output, since
 * Spark caches all that a step with two outputs emits.
 */
sealed interface Parcel extends Serializable {
  /** The group that outcomes travel in. */
  int OUTCOMES = -1;

  Coder<Parcel> CODER = new ParcelCoder();
  Coder<KV<Integer, Parcel>> GROUPED_CODER = KvCoder.of(VarIntCoder.of(), CODER);

  /**
   * A block: one {@link Frames frame} for each partition of its group. Under cogroup, one row.
   *
   * @param order its place in the order of its side's rows
   */
  record Rows(long order, Blob blob) implements Parcel {
    static long order(int task, long sequence) {
      return (long) task << 40 | sequence;
    }
  }

  record Done(Outcome outcome) implements Parcel {}

  /** The blocks among these, in the order of their rows: runners keep no order. */
  static List<Blob> blocks(Iterable<Parcel> parcels) {
    List<Rows> blocks = new ArrayList<>();
    for (Parcel parcel : parcels) {
      if (parcel instanceof Rows rows) {
        blocks.add(rows);
      }
    }
    return blocks.stream().sorted(Comparator.comparingLong(Rows::order)).map(Rows::blob).toList();
  }

  /** Adds the outcomes among these to another. */
  static Outcome addOutcomes(Iterable<Parcel> parcels, Outcome sum) {
    for (Parcel parcel : parcels) {
      if (parcel instanceof Done done) {
        sum.add(done.outcome());
      }
    }
    return sum;
  }
}
