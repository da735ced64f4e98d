package dev.joist.storage.s3;

/** How an upload is cut into parts. */
sealed interface PartSizes {
  /** S3's own limits. */
  int MIN_BYTES = 5 << 20;

  int MAX_PARTS = 10_000;

  int USUAL_BYTES = 8 << 20;

  /** Returns how many bytes to buffer for the next part, after {@code parts} parts. */
  int sentBytes(int parts);

  /** Returns the smallest size of a buffered part that a copied part follows. */
  int leastBytes();

  /** Returns how many of an object's next {@code bytes} the store can copy as whole parts. */
  long copyableBytes(long bytes, int parts);

  /** Returns the size of each part but the last, when {@code bytes} are copied. */
  long copiedBytes(long bytes, int parts);

  /** Parts of any size, so that nearly all of another object can be copied within the store. */
  record Free() implements PartSizes {
    private static final long COPIED_BYTES = 256 << 20;

    /**
     * Parts have one size for about the first 40 GB, which every store accepts. Then the size
     * doubles every 500 parts, so that terabytes fit in the limit of parts.
     */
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

    /**
     * Divides the bytes evenly, so that the last part is neither larger than the others nor below
     * the minimum size.
     */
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
