package dev.joist.format.orc;

import dev.joist.kernel.row.Bytes;
import dev.joist.table.file.SeekableFile;
import dev.joist.table.typed.TypedRows;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** The rows of a split's stripes. The library holds the needed columns of one stripe at a time. */
final class OrcRows implements TypedRows {
  private static final int BATCH_BYTES = 1 << 20;

  private final OrcSplit split;
  private final SeekableFile file;
  private final LongConsumer progress;
  private final Reader reader;
  private final StripeDecoder records;
  private final OrcTypes.Decoder[] decoders;
  private final int capacity;
  private final VectorizedRowBatch batch;
  private final Iterator<OrcSplit.Stripe> stripes;
  private OrcSplit.Stripe stripe;

  private long leftInStripe;
  private int row;

  OrcRows(OrcSplit split, SeekableFile file, List<Integer> fields, LongConsumer progress)
      throws IOException {
    this.split = split;
    this.file = file;
    this.progress = progress;
    stripes = split.stripes().iterator();
    stripe = split.stripes().get(0);
    reader = OrcLibrary.open(file);
    List<TypeDescription> schemas = reader.getSchema().getChildren();
    long rowBytes = 1 + stripe.dataBytes() / stripe.rows();
    capacity = (int) Math.min(VectorizedRowBatch.DEFAULT_SIZE, 1 + BATCH_BYTES / rowBytes);
    OrcTypes types =
        new OrcTypes(reader.getFileTail().getFooter(), split.table().maxValueBytes(), capacity);
    batch = new VectorizedRowBatch(schemas.size(), capacity);
    batch.size = 0;
    decoders = new OrcTypes.Decoder[schemas.size()];
    boolean[] included = new boolean[reader.getSchema().getMaximumId() + 1];
    included[0] = true;
    for (int field : fields) {
      TypeDescription schema = schemas.get(field);
      Arrays.fill(included, schema.getId(), schema.getMaximumId() + 1, true);
      decoders[field] = types.decoder(schema);
      batch.cols[field] = decoders[field].vector();
    }
    records = new StripeDecoder(reader, file, included);
  }

  @Override
  public boolean next() throws IOException {
    if (++row < batch.size) {
      return true;
    }
    if (leftInStripe == 0 && !stripes.hasNext()) {
      return false;
    }
    if (leftInStripe == 0) {
      stripe = stripes.next();
    }
    return OrcLibrary.call(stripe.diskBytes() + stripe.dataBytes(), this::readBatch);
  }

  private boolean readBatch() throws IOException {
    if (leftInStripe == 0) {
      records.begin(stripe.number());
      leftInStripe = stripe.rows();
    }
    records.read((int) Math.min(leftInStripe, capacity), batch);
    row = 0;
    leftInStripe -= batch.size;
    progress.accept(leftInStripe == 0 ? stripe.diskBytes() : 0);
    return true;
  }

  @Override
  public boolean add(int field, Bytes out) throws IOException {
    return decoders[field].add(row, out);
  }

  @Override
  public long firstRow() {
    return split.stripes().get(0).rowsBefore() + 1;
  }

  @Override
  public String part() {
    return "stripe " + stripe.number();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(records, reader, file);
  }
}
