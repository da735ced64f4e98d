package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.storage.FilePieces;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.storage.codec.Codec;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.OutputLayout;
import dev.joist.table.TableSink;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An output of lines of text. Fragments are joined end to end, compressed ones too, since gzip,
 * bzip2, xz and zstd allow a file several members.
 *
 * @param cells how values are written
 * @param preamble what each file begins with
 * @param codec how the file, and each stored fragment, is compressed
 * @param layout whether a stored fragment will be a part, and so begins with the preamble
 * @param partExtension the ending of a part's name
 */
public record TextSink(
    CellEncoder cells, String preamble, Codec codec, OutputLayout layout, String partExtension)
    implements TableSink {

  /**
   * Output up to this size is recompressed as a single member. That is quick, and some readers stop
   * after the first member.
   */
  private static final long MAX_ONE_MEMBER_BYTES = 4 << 20;

  @Override
  public FragmentWriter open(Location folder) {
    boolean parts = layout == OutputLayout.PARTS;
    BlobWriter writer = new BlobWriter(folder, codec, (parts ? preamble : "").getBytes(UTF_8));
    return new FragmentWriter() {
      @Override
      public void append(Bytes rows) throws IOException {
        writer.write(rows.array(), rows.size());
      }

      @Override
      public Fragment finish() throws IOException {
        Blob blob = writer.finish();
        boolean whole = parts && blob instanceof Blob.Stored;
        return new Fragment(
            blob, writer.fileBytes(), whole ? Fragment.Form.WHOLE_FILE : Fragment.Form.PARTIAL);
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  @Override
  public Optional<byte[]> appendablePrefix() {
    return codec == Codec.NONE && layout == OutputLayout.ONE_FILE
        ? Optional.of(preamble.getBytes(UTF_8))
        : Optional.empty();
  }

  @Override
  public void assemble(
      List<Fragment> ordered, Location folder, WritableByteChannel out, Consumer<Fragment> used)
      throws IOException {
    long bytes = ordered.stream().mapToLong(fragment -> fragment.blob().lengthBytes()).sum();
    boolean oneMember = codec != Codec.NONE && bytes <= MAX_ONE_MEMBER_BYTES;
    List<byte[]> unwritten = new ArrayList<>(List.of(preamble.getBytes(UTF_8)));
    FilePieces whole = new FilePieces();
    for (Fragment fragment : ordered) {
      if (fragment.blob() instanceof Blob.Inline inline) {
        unwritten.add(inline.bytes());
        used.accept(fragment);
      } else if (fragment.blob() instanceof Blob.Stored stored) {
        Location file = folder.child(stored.file());
        if (oneMember) {
          try (InputStream in = codec.decompress(file.open(0))) {
            unwritten.add(in.readAllBytes());
          }
          used.accept(fragment);
        } else {
          addMember(unwritten, whole);
          whole.add(
              fragment.fileBytes(),
              channel -> {
                file.storage().copy(file.path(), channel);
                used.accept(fragment);
              });
        }
      }
    }
    addMember(unwritten, whole);
    whole.writeTo(out);
  }

  /** Adds the texts as one member, and forgets them. */
  private void addMember(List<byte[]> texts, FilePieces whole) throws IOException {
    if (!texts.isEmpty()) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream member =
          new BufferedOutputStream(
              Channels.newOutputStream(codec.compress(Channels.newChannel(packed))))) {
        for (byte[] text : texts) {
          member.write(text);
        }
      }
      whole.add(packed.toByteArray());
      texts.clear();
    }
  }
}
