package dev.joist.compute.reduce;

import dev.joist.kernel.row.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some bytes for each slot, which are replaced whole. */
final class SlotBytes {
  private final List<@Nullable Bytes> slots = new ArrayList<>();
  private long heldBytes;

  /** Returns a slot's bytes, which are none if it was never set. */
  Bytes get(int slot) {
    while (slots.size() <= slot) {
      slots.add(null);
    }
    Bytes own = slots.get(slot);
    if (own == null) {
      own = new Bytes(0);
      slots.set(slot, own);
    }
    return own;
  }

  void set(int slot, byte[] bytes, int from, int to) {
    Bytes own = get(slot);
    heldBytes += to - from - own.size();
    own.clear();
    own.add(bytes, from, to);
  }

  void clear(int slot) {
    if (slot < slots.size() && slots.get(slot) != null) {
      heldBytes -= get(slot).size();
      slots.set(slot, null);
    }
  }

  long memoryBytes() {
    return heldBytes + heldBytes / 2;
  }
}
