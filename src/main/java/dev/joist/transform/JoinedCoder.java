package dev.joist.transform;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StructuredCoder;

/** Writes each side of a row as a mark of its presence, and then its value. */
final class JoinedCoder<L, R> extends StructuredCoder<Joined<L, R>> {
  private static final long serialVersionUID = 1L;

  private final Coder<L> left;
  private final Coder<R> right;

  JoinedCoder(Coder<L> left, Coder<R> right) {
    this.left = left;
    this.right = right;
  }

  @Override
  public void encode(Joined<L, R> row, OutputStream out) throws IOException {
    BooleanCoder.of().encode(row.hasLeft(), out);
    if (row.hasLeft()) {
      left.encode(row.left(), out);
    }
    BooleanCoder.of().encode(row.hasRight(), out);
    if (row.hasRight()) {
      right.encode(row.right(), out);
    }
  }

  @Override
  public Joined<L, R> decode(InputStream in) throws IOException {
    return new Joined<>(side(left, in), side(right, in));
  }

  private static <T> List<T> side(Coder<T> coder, InputStream in) throws IOException {
    return BooleanCoder.of().decode(in) ? Collections.singletonList(coder.decode(in)) : List.of();
  }

  @Override
  public List<? extends Coder<?>> getCoderArguments() {
    return List.of(left, right);
  }

  @Override
  public void verifyDeterministic() throws NonDeterministicException {
    verifyDeterministic(this, "The coders of both sides must be deterministic", left, right);
  }

  @Override
  public boolean consistentWithEquals() {
    return left.consistentWithEquals() && right.consistentWithEquals();
  }
}
