package dev.joist.format.orc;

import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.table.typed.TypedTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;

/**
 * An ORC file, as its footer describes it.
 *
 * @param stripes all of its stripes, as one split
 * @param fieldBytes about how large the values of each top-level field are
 */
record OrcTable(OrcSplit stripes, SizeEstimate estimate, List<Double> fieldBytes)
    implements TableFile {
  /** No table is this large, and sums of such sizes cannot overflow. */
  private static final double MAX_BYTES = 0x1p50;

  static TableFile open(FileHead head, ReadOptions options) throws IOException {
    try (SeekableFile file = new SeekableFile(head.location(), head.sizeBytes())) {
      return MalformedFileException.decoding(
          "its ORC footer",
          () -> {
            OrcTail.checkPostscript(file);
            try (Reader reader = OrcLibrary.open(file)) {
              OrcTail.checkFooter(reader, file.size());
              // Old versions of Hive and Spark give a file with no rows no columns either.
              return reader.getNumberOfRows() == 0 && OrcTail.fieldNames(reader).isEmpty()
                  ? new TableFile.Empty(0)
                  : of(head, reader, options);
            }
          });
    }
  }

  private static OrcTable of(FileHead head, Reader reader, ReadOptions options) throws IOException {
    OrcProto.Footer footer = reader.getFileTail().getFooter();
    List<TypeDescription> fields = reader.getSchema().getChildren();
    OrcTypes types = new OrcTypes(footer, options.maxRecordBytes(), 1);
    TypedTable table =
        TypedTable.of(
            head.name(),
            List.copyOf(OrcTail.fieldNames(reader)),
            field -> types.decoder(fields.get(field)).type(),
            options);
    List<Double> fieldBytes = fields.stream().map(field -> valueBytes(field, footer)).toList();
    double bytes = Math.min(MAX_BYTES, fieldBytes.stream().mapToDouble(Double::doubleValue).sum());
    List<OrcSplit.Stripe> stripes = new ArrayList<>();
    long rows = 0;
    int number = 0;
    for (StripeInformation stripe : reader.getStripes()) {
      number++;
      if (stripe.getNumberOfRows() > 0) {
        stripes.add(
            new OrcSplit.Stripe(
                number,
                stripe.getLength(),
                rows,
                stripe.getNumberOfRows(),
                (long) (bytes * stripe.getNumberOfRows() / reader.getNumberOfRows())));
        rows += stripe.getNumberOfRows();
      }
    }
    return new OrcTable(
        new OrcSplit(table, head.location(), head.sizeBytes(), stripes),
        new SizeEstimate((long) bytes, (long) bytes, rows, footer.getStatisticsCount() > 0),
        fieldBytes);
  }

  /** Statistics give the length of text and binary values. Any other value counts as a word. */
  private static double valueBytes(TypeDescription field, OrcProto.Footer footer) {
    if (field.getMaximumId() >= footer.getStatisticsCount()) {
      return (double) footer.getNumberOfRows() * Long.BYTES;
    }
    double bytes = footer.getNumberOfRows();
    for (OrcProto.ColumnStatistics column :
        footer.getStatisticsList().subList(field.getId(), field.getMaximumId() + 1)) {
      long lengths = column.getStringStatistics().getSum() + column.getBinaryStatistics().getSum();
      bytes +=
          lengths > 0
              ? (double) lengths
              : Math.max(0, (double) column.getNumberOfValues() * Long.BYTES);
    }
    return bytes;
  }

  @Override
  public TableSchema schema() {
    return stripes.table().schema();
  }

  @Override
  public double shareOf(List<Integer> columns) {
    return (1
            + columns.stream()
                .map(column -> stripes.table().columns().get(column).field())
                .distinct()
                .mapToDouble(fieldBytes::get)
                .sum())
        / (1 + fieldBytes.stream().mapToDouble(Double::doubleValue).sum());
  }

  @Override
  public String describeLine(String file, long line) {
    return file + ", row " + line;
  }

  @Override
  public List<Split> splits(long targetBytes) {
    return Split.pack(stripes.stripes(), OrcSplit.Stripe::dataBytes, targetBytes).stream()
        .<Split>map(stripes::with)
        .toList();
  }
}
