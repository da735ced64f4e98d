package dev.joist.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** The {@link SharedText} of each file that the tasks of one pipeline read so. Thread-safe. */
public final class SharedTexts implements Closeable {
  private final Map<List<Integer>, SharedText> texts = new ConcurrentHashMap<>();

  /** Returns that of a split's file. Only the first split to ask makes it. */
  public SharedText of(ScanContext context, Supplier<SharedText> maker) {
    return texts.computeIfAbsent(List.of(context.input(), context.file()), absent -> maker.get());
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(texts.values().toArray(Closeable[]::new));
  }
}
