package dev.joist.logical;

import dev.joist.job.Side;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A job as a graph: scans feed joins, and a join's ports feed later joins and writes.
 *
 * @param scans the inputs, by their numbers. One join reads each.
 * @param joins the joins, by their numbers
 * @param writes what is published
 * @param lists the rows that reports list
 */
public record LogicalPlan(
    List<ScanNode> scans, List<JoinNode> joins, List<WriteNode> writes, List<ReportLists> lists) {
  /** One side of a join, as the reader of a node. */
  public record Reader(JoinNode join, Side side) {}

  /** Returns the join that reads an input. */
  public Reader readerOf(ScanNode scan) {
    return readers()
        .filter(reader -> from(reader) instanceof ScanNode read && read.number() == scan.number())
        .findFirst()
        .orElseThrow();
  }

  /** Returns the join that reads a port, if any. A port has at most one reader or one write. */
  public Optional<Reader> readerOf(Port port) {
    return readers().filter(reader -> port.isSameAs(from(reader))).findFirst();
  }

  public Optional<WriteNode> writeOf(Port port) {
    return writes.stream().filter(write -> port.isSameAs(write.from())).findFirst();
  }

  public List<ReportLists> listsOf(JoinNode join) {
    return lists.stream().filter(each -> each.join() == join.number()).toList();
  }

  private Stream<Reader> readers() {
    return joins.stream()
        .flatMap(join -> Stream.of(new Reader(join, Side.LEFT), new Reader(join, Side.RIGHT)));
  }

  private static Node from(Reader reader) {
    return reader.join().side(reader.side()).from();
  }
}
