package dev.joist.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** Half-open ranges on 24 chromosomes, unsorted, in files that bedtools reads too. */
final class GenomeOverlap implements Scenario {
  private static final int CHROMOSOMES = 24;
  private static final int LONGEST = 1_000;

  /** The mean distance between starts, at which a range overlaps 1.7 of the other side's. */
  private static final int SPACING = 600;

  @Override
  public Path left(Dataset data) {
    return data.folder().resolve(data.name() + "-left.tsv");
  }

  @Override
  public Path right(Dataset data) {
    return data.folder().resolve(data.name() + "-right.tsv");
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    int rows = data.work().leftRows(data.scale().doubleValue());
    DataFiles.make(data.left(), file -> write("start\tend\tread", rows, 1, file));
    DataFiles.make(data.right(), file -> write("first\tpast\tfeature", rows, 2, file));
  }

  private static void write(String names, int rows, long seed, Path file) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    try (Writer out = Files.newBufferedWriter(file)) {
      // To bedtools, this header is a comment.
      out.write("#chrom\t" + names + "\n");
      for (int row = 0; row < rows; row++) {
        long start = random.nextLong((long) rows * SPACING / CHROMOSOMES);
        long end = start + 1 + random.nextInt(LONGEST);
        out.write(
            "chr"
                + (1 + random.nextInt(CHROMOSOMES))
                + "\t"
                + start
                + "\t"
                + end
                + "\tr"
                + row
                + "\n");
      }
    }
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words(
        "join",
        data.files(),
        "--how",
        "inner",
        "--on",
        "#chrom",
        "--overlap",
        "start..<end=first..<past");
  }

  /**
   * With the key as an equality, DuckDB would compare all pairs of a chromosome. So the chromosomes
   * are laid end to end, and it uses its join for inequalities.
   */
  @Override
  public String query(Dataset data) {
    return "SELECT l.chrom, l.lo, l.hi, l.name, r.lo, r.hi, r.name FROM %s l JOIN %s r ON l.x < r.y AND r.x < l.y"
        .formatted(ranges(data.left()), ranges(data.right()));
  }

  /** Returns the join as SQL states it, with nothing that is particular to this data. */
  static String plainQuery(Dataset data) {
    return "SELECT l.*, r.lo, r.hi, r.name FROM %s l JOIN %s r ON l.chrom = r.chrom AND l.lo < r.hi AND r.lo < l.hi"
        .formatted(table(data.left()), table(data.right()));
  }

  /** DuckDB takes any CSV file for small, and would choose a join that takes quadratic time. */
  @Override
  public String settings() {
    return "SET merge_join_threshold = 0; ";
  }

  private static String ranges(Path file) {
    return "(SELECT *, chrom[4:]::BIGINT * 10000000000 + lo AS x, x - lo + hi AS y FROM %s)"
        .formatted(table(file));
  }

  private static String table(Path file) {
    return """
    read_csv(%s, auto_detect = false, header = true, delim = '\t',
      columns = {chrom: VARCHAR, lo: BIGINT, hi: BIGINT, name: VARCHAR})"""
        .formatted(FileFormat.literal(file));
  }

  /** Returns the rows that bedtools wrote, which have no header and name the chromosome twice. */
  static String bedtoolsRows(Path output) {
    return "SELECT * EXCLUDE (column4) FROM read_csv(%s, header = false, delim = '\t')"
        .formatted(FileFormat.literal(output));
  }
}
