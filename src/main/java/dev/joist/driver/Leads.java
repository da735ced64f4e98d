package dev.joist.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Side;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.row.Bytes;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.logical.ScanNode;
import dev.joist.physical.Plan;
import dev.joist.report.JoinReport;
import dev.joist.source.InputHead;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks at the first rows of a join's inputs for two common reasons why rows stay open: a text that
 * names several keys, and amounts whose signs are reversed. It reads only where the counts give
 * cause.
 */
final class Leads {
  private static final int ROWS = 2_000;
  private static final Pattern TWO_NUMBERS =
      Pattern.compile("\\d[^\\d\\s,;+&]*+[\\s,;+&][^\\d]*+\\d");

  private final JoinNode node;
  private final JoinReport join;

  private Leads(JoinNode node, JoinReport join) {
    this.node = node;
    this.join = join;
  }

  /** Returns a warning for each reason that it finds. */
  static List<String> of(JoinNode node, JoinReport join, Plan.Goal goal) throws IOException {
    if (!node.emit().hasRightRows()
        || node.emit() instanceof Emit.Diff
        || join.left().unmatched() + join.right().unmatched() == 0
        || Stream.of(Side.values())
            .anyMatch(side -> !(node.side(side).from() instanceof ScanNode))) {
      return List.of();
    }
    Leads leads = new Leads(node, join);

    Set<String> warnings = new LinkedHashSet<>();
    for (JoinNode pass : node.passes()) {
      for (Side side : Side.values()) {
        leads
            .severalKeys(pass, side, node.reconciles() || goal == Plan.Goal.CHECK)
            .ifPresent(warnings::add);
      }
      if (leads.matchedLittle() || join.left().unbalanced().rows() > 0) {
        leads.reversedSign(pass).ifPresent(warnings::add);
      }
    }
    return List.copyOf(warnings);
  }

  private boolean matchedLittle() {
    return 2 * join.left().matched() < join.left().rows()
        && 2 * join.right().matched() < join.right().rows();
  }

  private ScanNode scan(Side side) {
    return (ScanNode) node.side(side).from();
  }

  private String name(Side side, int column) {
    return scan(side).schema().names().get(column);
  }

  private List<String> values(Side side, int column) throws IOException {
    return InputHead.values(
        scan(side).source(),
        scan(side).number(),
        column,
        node.values(side).key().conventions().size(),
        ROWS);
  }

  /** Returns an option of one input as the command has it, or else as a job file does. */
  private String option(Side side, String option, String value) {
    String input = scan(side).name();
    String quoted = "'" + Phrases.visible(value) + "'";
    return input.equals(Phrases.word(side))
        ? "--" + input + "-" + option + " " + quoted
        : "--" + option + " " + quoted + " for " + input;
  }

  private Optional<String> severalKeys(JoinNode pass, Side side, boolean looksCloser)
      throws IOException {
    if (node.passes().stream().anyMatch(JoinNode::hasKeyLists)
        || join.side(side.other()).unmatched() == 0
        || !(looksCloser
            || join.side(side).unmatchedExamples().stream()
                .flatMap(key -> key.parts().stream())
                .anyMatch(part -> TWO_NUMBERS.matcher(part).find()))) {
      return Optional.empty();
    }
    for (int part = 0; part < pass.side(side).keys().size(); part++) {
      int column = pass.side(side).keys().get(part);
      List<String> texts =
          values(side, column).stream().filter(text -> TWO_NUMBERS.matcher(text).find()).toList();
      Optional<References.Found> found =
          texts.isEmpty()
              ? Optional.empty()
              : new References(values(side.other(), pass.side(side.other()).keys().get(part)))
                  .inAnyOf(texts);
      if (found.isPresent()) {
        return Optional.of(
            "%s of %s can hold several references, such as %s. To match such a row with all of them, use %s, and --settle%s to check their amounts."
                .formatted(
                    Phrases.quoted(name(side, column)),
                    scan(side).name(),
                    Phrases.quoted(found.get().text()),
                    option(side, "extract-all", name(side, column) + "=" + found.get().pattern()),
                    pass.selection() instanceof Selection.OneToOne ? " in place of --pair" : ""));
      }
    }
    return Optional.empty();
  }

  private Optional<String> reversedSign(JoinNode pass) throws IOException {
    List<Integer> lefts = amountColumns(pass, Side.LEFT);
    List<Integer> rights = amountColumns(pass, Side.RIGHT);
    for (int pair = 0; pair < lefts.size(); pair++) {
      List<BigDecimal> left = amounts(Side.LEFT, lefts.get(pair));
      if (!left.isEmpty()
          && areReversed(
              left,
              amounts(Side.RIGHT, rights.get(pair)),
              pair == 0 && pass.grouping().isPresent())) {
        String name = name(Side.LEFT, lefts.get(pair));
        String spelled =
            name.matches("[A-Za-z_]\\w*") ? name : '"' + name.replace("\"", "\"\"") + '"';
        return Optional.of(
            "%s of %s and %s of %s seem to have opposite signs. If one side's debit is the other's credit, reverse one with %s."
                .formatted(
                    Phrases.quoted(name),
                    scan(Side.LEFT).name(),
                    Phrases.quoted(name(Side.RIGHT, rights.get(pair))),
                    scan(Side.RIGHT).name(),
                    option(Side.LEFT, "add", spelled + " = -" + spelled)));
      }
    }
    return Optional.empty();
  }

  /**
   * Returns the columns of a side that a pass may compare as amounts, those of its groups first.
   */
  private static List<Integer> amountColumns(JoinNode pass, Side side) {
    return Stream.of(
            pass.grouping().stream().map(amounts -> amounts.amount(side).columns().get(0)),
            pass.side(side).keys().stream(),
            IntStream.range(0, pass.candidates().compared().size())
                .filter(part -> pass.candidates().compared().get(part).readsAmounts())
                .mapToObj(part -> pass.values(side).compared().get(part).columns().get(0)))
        .flatMap(columns -> columns)
        .toList();
  }

  /** Returns those that are not zero. */
  private List<BigDecimal> amounts(Side side, int column) throws IOException {
    boolean decimalComma =
        scan(side).input().decimalComma() && !scan(side).schema().types().get(column).isNumber();
    List<BigDecimal> amounts = new ArrayList<>();
    for (String value : values(side, column)) {
      Bytes text = new Bytes();
      Bytes plain = new Bytes();
      text.add(value.strip().getBytes(UTF_8));
      if (text.size() > 0
          && Amounts.addPlain(text.array(), 0, text.size(), decimalComma, plain)
              != Amounts.NOT_AN_AMOUNT) {
        amounts.add(new BigDecimal(new String(plain.toArray(), UTF_8)).stripTrailingZeros());
      }
    }
    amounts.removeIf(amount -> amount.signum() == 0);
    return amounts;
  }

  /**
   * Amounts that add up to each other need not be equal, so there it is enough that nearly all
   * their signs differ.
   */
  private static boolean areReversed(List<BigDecimal> left, List<BigDecimal> right, boolean addUp) {
    Set<BigDecimal> others = new HashSet<>(right);
    long equal = left.stream().filter(others::contains).count();
    long opposite = left.stream().map(BigDecimal::negate).filter(others::contains).count();
    return opposite > 2 * equal || (addUp && meanSign(left) * meanSign(right) < -0.6);
  }

  private static double meanSign(List<BigDecimal> amounts) {
    return amounts.stream().mapToInt(BigDecimal::signum).average().orElse(0);
  }
}
