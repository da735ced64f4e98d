package dev.joist.pipeline.join;

import dev.joist.job.BadDataException;
import dev.joist.job.Side;
import dev.joist.kernel.pass.PassRole;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.similar.LikeRules;
import dev.joist.kernel.similar.Shard;
import dev.joist.kernel.similar.Survey;
import dev.joist.kernel.similar.Table;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.resources.Workers;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.storage.codec.Codec;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * What all the tasks of a join by likeness need. One task stores it, and each process loads it
 * once.
 *
 * @param lefts the left's blocks, in order
 * @param rights the right's
 */
record LikeWork(List<Blob> lefts, List<Blob> rights, Survey survey) implements Serializable {
  /** Each part of the left takes at least so many rows, unless it is the only one. */
  private static final int MIN_ROWS_OF_TASK = 1_000;

  /** Rows differ much in what they cost, so a worker takes many tasks. */
  private static final int TASKS_PER_WORKER = 8;

  static Table table(JoinSpec spec, Side side, List<Blob> blocks, BlobReader reader)
      throws IOException {
    List<Slice> slices = new Frames(reader, blocks).next();
    if (Slice.totalRows(slices) > LikeRules.MAX_ROWS) {
      throw new BadDataException(
          "--like would compare %s of the %s, more than the limit of %s. Match most rows by a key first, with --else-like, or take a part with --where."
              .formatted(
                  Phrases.count(Slice.totalRows(slices), "row"),
                  Phrases.word(side),
                  Phrases.number(LikeRules.MAX_ROWS)));
    }
    return new Table(spec.condition().layout(side), slices);
  }

  Table table(JoinSpec spec, Side side, BlobReader reader) throws IOException {
    return table(spec, side, side == Side.LEFT ? lefts : rights, reader);
  }

  /** The passes of one join have its number, and each has values of its own. */
  private static int slot(JoinSpec spec) {
    PassRole pass = spec.pass();
    return pass == null ? spec.number() : -1 - (spec.number() << Byte.SIZE | pass.index());
  }

  static Survey.Memory memory(RunContext run, JoinSpec spec) {
    Workers workers = run.workers();
    return new Survey.Memory(
        workers.maxBuildBytes(),
        Math.min(
                workers.maxSharedTableBytes(),
                workers.taskMemoryBytes() * (workers.parallelism() + 1))
            * 2
            / 3,
        loader ->
            run.environment()
                .shared()
                .get(slot(spec), Shard.class, () -> Optional.of(loader.get()))
                .orElseThrow());
  }

  /** Stores it, and returns the tasks that share out so many left rows. There is at least one. */
  List<ShuffleElement.Searched> tasks(RunContext run, JoinSpec spec, int rows) throws IOException {
    Blob stored = store(run);
    run.environment().shared().get(slot(spec), LikeWork.class, () -> Optional.of(this));
    // Each task of a sharded search loads all the shards.
    long most = (long) run.workers().parallelism() * (survey.shards() == 1 ? TASKS_PER_WORKER : 1);
    long count = Math.max(1, Math.min(most, rows / MIN_ROWS_OF_TASK));
    return LongStream.range(0, count)
        .mapToObj(
            task ->
                new ShuffleElement.Searched(
                    stored, (int) (rows * task / count), (int) (rows * (task + 1) / count), null))
        .toList();
  }

  /** The counts may take tens of megabytes, so they go straight to their file. */
  private Blob store(RunContext run) throws IOException {
    try (BlobFile file = new BlobFile(run.scratch(), Codec.NONE)) {
      OutputStream bytes =
          new OutputStream() {
            @Override
            public void write(int one) throws IOException {
              write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] some, int from, int length) throws IOException {
              file.write(some, from, from + length);
            }
          };
      try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
        objects.writeObject(this);
      }
      return file.since(0);
    }
  }

  static LikeWork load(RunContext run, JoinSpec spec, Blob stored, BlobReader reader)
      throws IOException {
    return run.environment()
        .shared()
        .get(
            slot(spec),
            LikeWork.class,
            () ->
                Optional.of(
                    SerializedCoder.deserialize(
                        LikeWork.class, reader.readWhole(stored, new Bytes()))))
        .orElseThrow();
  }

  static void release(RunContext run, JoinSpec spec) {
    run.environment().shared().release(slot(spec), Shard.class);
    run.environment().shared().release(slot(spec), LikeWork.class);
  }
}
