package dev.joist.storage.s3;

/** How an upload is cut into parts. */
sealed interface PartSizes {
  /** S3's own limits. */
  int MIN_BYTES = 5 << 20;

  int MAX_PARTS = 10_000;

  int USUAL_BYTES = 8 << 20;

  /** Returns the bytes that are gathered for one part, after so many parts. */
  int sentBytes(int parts);

  /** Returns the bytes that a part must have, if a copied one follows it. */
  int leastBytes();

  /** Returns how many of an object's next bytes the store can copy as whole parts. */
  long copyableBytes(long bytes, int parts);

  /** Returns the bytes of each part but the last, if so many are copied. */
  long copiedBytes(long bytes, int parts);

  /** Parts of any size, so that nearly all of another object can be copied within the store. */
  record Free() implements PartSizes {
    private static final long COPIED_BYTES = 256 << 20;

    /** Equal for 40 GB, which suits every store. Then they double, to be enough for terabytes. */
    @Override
    public int sentBytes(int parts) {
      return USUAL_BYTES << Math.min(7, Math.max(0, parts - 4500) / 500);
    }

    @Override
    public int leastBytes() {
      return MIN_BYTES;
    }

    @Override
    public long copyableBytes(long bytes, int parts) {
      return bytes >= sentBytes(parts) ? bytes : 0;
    }

    /** Evenly, so that the last is neither larger than the others nor too small to be followed. */
    @Override
    public long copiedBytes(long bytes, int parts) {
      long count = (bytes - 1) / Math.max(COPIED_BYTES, sentBytes(parts)) + 1;
      return (bytes - 1) / count + 1;
    }
  }

  /** Parts of one size, but for the last, as Cloudflare R2 demands. */
  record Equal(int partBytes) implements PartSizes {
    static Equal forObjectOf(long bytes) {
      return new Equal(Math.toIntExact(Math.max(USUAL_BYTES, bytes / MAX_PARTS + 1)));
    }

    @Override
    public int sentBytes(int parts) {
      return partBytes;
    }

    @Override
    public int leastBytes() {
      return partBytes;
    }

    @Override
    public long copyableBytes(long bytes, int parts) {
      return bytes - bytes % partBytes;
    }

    @Override
    public long copiedBytes(long bytes, int parts) {
      return partBytes;
    }
  }
}
