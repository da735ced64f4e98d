package dev.joist.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.OtherPartitions;
import dev.joist.storage.Location;
import dev.joist.storage.ScratchFolders;
import dev.joist.storage.Storage;
import dev.joist.table.Fragment;
import dev.joist.table.partition.PartitionedSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOConsumer;

/**
 * Turns fragments into files and directories of parts, which it stages with a committer. A stream
 * cannot be staged, so it waits until all that can be is ready.
 */
public final class OutputAssembler {
  private final Committer committer;
  private final ScratchFolders folders;
  private final LongConsumer progress;
  private final Map<Destination, IOConsumer<WritableByteChannel>> streams = new LinkedHashMap<>();

  /** An assembler that tells its progress in bytes. */
  public OutputAssembler(Committer committer, ScratchFolders folders, LongConsumer progress) {
    this.committer = committer;
    this.folders = folders;
    this.progress = progress;
  }

  public void stage(Destination destination, FragmentSet rows) throws IOException {
    rows.verify();
    Location whole = rows.appendedFile().orElse(null);
    if (whole != null && destination.kind() == Storage.Kind.STREAM) {
      streams.put(destination, out -> whole.storage().copy(whole.path(), out));
    } else if (whole != null) {
      committer.staged(destination).adoptFile(whole);
      progress.accept(rows.lengthBytes());
    } else if (destination.kind() == Storage.Kind.DIRECTORY) {
      stageParts(destination, "", rows);
    } else {
      stageFile(destination, content(destination, rows, rows.fragments()));
    }
  }

  /**
   * Stages a partitioned output. {@code runs} holds the tasks' sorted runs, and its sink gives the
   * format of the parts.
   */
  public void stage(Destination destination, FragmentSet runs, PartitionedSink partitioned)
      throws IOException {
    runs.verify();
    List<String> written = new ArrayList<>();
    partitioned.forEachFolder(
        runs.fragments(),
        runs.folder(),
        (path, fragments) -> {
          FragmentSet rows = new FragmentSet(runs.sink(), fragments, runs.folder());
          rows.verify();
          stageParts(destination, path + "/", rows);
          written.add(path);
        });
    boolean keepsOthers = false;
    if (destination.mayReplace()) {
      PartitionChange change =
          new PartitionChange(
              destination, new OldDirectory(destination), partitioned.columns(), written);
      change.check();
      if (destination.otherPartitions() == OtherPartitions.KEEP) {
        committer.staged(destination).replaceOnly(change.replacedPaths(() -> emptyPart(runs)));
        keepsOthers = change.hasOthers();
      }
    }
    // An empty result has no partitions, so one empty part is written to record its columns.
    if (written.isEmpty() && !keepsOthers) {
      stageParts(destination, "", runs);
    }
  }

  private static byte[] emptyPart(FragmentSet rows) throws IOException {
    ByteArrayOutputStream part = new ByteArrayOutputStream();
    rows.sink().assemble(List.of(), rows.folder(), Channels.newChannel(part), none -> {});
    return part.toByteArray();
  }

  public void stage(Destination destination, String text) throws IOException {
    stageFile(destination, out -> Channels.newOutputStream(out).write(text.getBytes(UTF_8)));
  }

  /** Stages a file whose content may be asked for more than once. */
  public void stageFile(Destination destination, IOConsumer<WritableByteChannel> content)
      throws IOException {
    if (destination.kind() == Storage.Kind.STREAM) {
      streams.put(destination, content);
    } else {
      committer.staged(destination).writeFile(content);
    }
  }

  /**
   * Stages the parts of one folder. A fragment that is a whole file becomes a part, and consecutive
   * partial fragments are joined into one. There is always at least one part.
   */
  private void stageParts(Destination destination, String folder, FragmentSet rows)
      throws IOException {
    List<Fragment> fragments = rows.fragments();
    int number = 0;
    int from = 0;
    do {
      String part = folder + partName(number++, rows);
      int to = from;
      while (to < fragments.size() && fragments.get(to).form() == Fragment.Form.PARTIAL) {
        to++;
      }
      if (to == from && to < fragments.size()) {
        Fragment whole = fragments.get(to++);
        committer.staged(destination).adoptPart(part, rows.fileOf(whole).orElseThrow());
        progress.accept(whole.blob().lengthBytes());
      } else {
        committer
            .staged(destination)
            .writePart(part, content(destination, rows, fragments.subList(from, to)));
      }
      from = to;
    } while (from < fragments.size());
  }

  /**
   * Returns a part's name. All numbers are padded to one width, so that the names sort in the order
   * of the parts.
   */
  private static String partName(int number, FragmentSet rows) {
    int width = Math.max(5, Integer.toString(rows.fragments().size()).length());
    return String.format(
        Locale.ROOT, "part-%0" + width + "d%s", number, rows.sink().partExtension());
  }

  private IOConsumer<WritableByteChannel> content(
      Destination destination, FragmentSet rows, List<Fragment> fragments) {
    AtomicBoolean asked = new AtomicBoolean();
    Consumer<Fragment> used =
        fragment -> {
          // A fragment is deleted as soon as it is copied, so that a disk never holds the result
          // twice. An object store keeps it, since the upload may have to be repeated.
          if (!destination.location().isInObjectStore()) {
            rows.fileOf(fragment).ifPresent(folders::discard);
          }
          progress.accept(fragment.blob().lengthBytes());
        };
    return out ->
        rows.sink()
            .assemble(fragments, rows.folder(), out, asked.getAndSet(true) ? again -> {} : used);
  }

  /**
   * Prepares the files that were staged, and then writes the streams.
   *
   * @return false if a stream's reader left before the end
   */
  public boolean flush() throws IOException {
    committer.prepare();
    boolean allRead = true;
    for (Map.Entry<Destination, IOConsumer<WritableByteChannel>> stream : streams.entrySet()) {
      try (OutputStream out = new StreamOutput(stream.getKey())) {
        stream.getValue().accept(Channels.newChannel(out));
      } catch (StreamOutput.ReaderLeftException left) {
        allRead = false;
      }
    }
    streams.clear();
    return allRead;
  }
}
