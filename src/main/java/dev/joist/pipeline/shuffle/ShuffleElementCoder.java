package dev.joist.pipeline.shuffle;

import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.storage.blob.Blob;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.jspecify.annotations.Nullable;

/** Writes inline rows as their bare bytes, and serializes the other elements, which are few. */
final class ShuffleElementCoder extends CustomCoder<ShuffleElement> {
  private static final long serialVersionUID = 1L;
  private static final Coder<ShuffleElement> OTHERS = new SerializedCoder<>(ShuffleElement.class);
  private static final long NOT_INLINE = -1;

  @Override
  public void encode(ShuffleElement element, OutputStream out) throws IOException {
    if (element instanceof ShuffleElement.Rows rows && rows.blob() instanceof Blob.Inline inline) {
      VarLongCoder.of().encode(rows.order(), out);
      ByteArrayCoder.of().encode(inline.bytes(), out);
      VarLongCoder.of().encode(rows.runBytes(), out);
    } else {
      VarLongCoder.of().encode(NOT_INLINE, out);
      OTHERS.encode(element, out);
    }
  }

  @Override
  public ShuffleElement decode(InputStream in) throws IOException {
    long order = VarLongCoder.of().decode(in);
    return order == NOT_INLINE
        ? OTHERS.decode(in)
        : new ShuffleElement.Rows(
            order, new Blob.Inline(ByteArrayCoder.of().decode(in)), VarLongCoder.of().decode(in));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShuffleElementCoder;
  }

  @Override
  public int hashCode() {
    return ShuffleElementCoder.class.getName().hashCode();
  }
}
