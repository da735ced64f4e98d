package dev.joist.format.orc;

import java.io.EOFException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.storage.common.io.DiskRangeList;

/**
 * A stream of a stripe that fails when it is read on after its end. The library's decoder of
 * integers takes the end for a count of -1, and so would spin on a damaged length.
 */
final class EndingStream extends InStream {
  private final InStream in;
  private boolean ended;

  EndingStream(InStream in) {
    super(in, 0, 0);
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    return checked(in.read());
  }

  @Override
  public int read(byte[] into, int at, int count) throws IOException {
    return count == 0 ? 0 : checked(in.read(into, at, count));
  }

  private int checked(int result) throws EOFException {
    if (result < 0 && ended) {
      throw new EOFException("A stream is shorter than its values");
    }
    ended = result < 0;
    return result;
  }

  @Override
  public int available() throws IOException {
    return in.available();
  }

  @Override
  public void seek(PositionProvider index) throws IOException {
    in.seek(index);
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {
    in.changeIv(modifier);
  }

  @Override
  protected void setCurrent(DiskRangeList range, boolean isJump) {
    throw new IllegalStateException("Only the wrapped stream has ranges");
  }

  @Override
  public void close() {
    in.close();
  }
}
