package dev.joist.expr;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.Program;
import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever text is given as an expression, it is either accepted or refused with a message that
 * points at a place.
 */
class DamagedExpressionTest {
  private static final List<String> DEBRIS =
      List.of(
          "(",
          ")",
          "'",
          "\"",
          ",",
          " case ",
          " end ",
          " not ",
          " null ",
          "::",
          ".",
          "--",
          "1e99999999999",
          "9".repeat(3_000),
          " in ",
          " is ",
          " between ",
          "\0",
          "\uD83D",
          "😀",
          "\n",
          " interval ",
          " date ",
          "cast(",
          " as ",
          "%",
          "\\",
          "0",
          "-",
          "99999999999999999999",
          "''",
          " when ",
          "round(",
          "lpad(");
  private static final Map<String, ColumnType> COLUMNS =
      Map.of(
          "i",
          new ColumnType.Int(64, true),
          "a",
          new ColumnType.Decimal(9, 2),
          "f",
          new ColumnType.Floating(64),
          "p",
          ColumnType.Simple.BOOLEAN,
          "d",
          ColumnType.Simple.DATE,
          "ts",
          new ColumnType.Timestamp(6, false));

  /** Parses, checks and runs an expression on a row of nulls and a row of zeros. */
  private static void run(String text) {
    Formula formula = Formula.column("--add", "x = " + text);
    ProgramBuilder builder =
        new ProgramBuilder(KeyRule.conventionsOf(List.of(Input.of("left"))), null);
    builder.addColumn(
        formula.withTree(
            formula
                .tree()
                .resolve(
                    name ->
                        builder.read(
                            new Program.Operand(
                                name.text().hashCode(),
                                name.text(),
                                COLUMNS.getOrDefault(name.text(), ColumnType.Simple.TEXT),
                                true),
                            name.at()))));
    Program program = builder.build();
    Evaluator evaluator = new Evaluator(program);
    for (int number = 0; number < program.operands().size(); number++) {
      ColumnVector values = new ColumnVector(0);
      values.buffer().addLong(0);
      values.set(1, 0, Long.BYTES);
      values.setNulls(1);
      evaluator.operand(number).readFrom(values);
    }
    evaluator.begin();
    evaluator.fill(0, 3, new ColumnVector(0));
  }

  private static boolean isRefused(String text) {
    try {
      run(text);
      return false;
    } catch (InvalidJobException refusal) {
      List<String> lines = refusal.lines();
      assertTrue(
          lines.get(0).startsWith("--add")
              && (lines.get(0).contains("64 KiB") || lines.get(2).matches(" +\\^")),
          refusal::getMessage);
      return true;
    } catch (RuntimeException crash) {
      throw new AssertionError(text, crash);
    }
  }

  @Test
  void damageGivesAnErrorOrAnotherExpression() {
    Random random = new Random(1);
    RandomExpressions expressions = new RandomExpressions(1);
    int refused = 0;
    for (int draw = 0; draw < 20_000; draw++) {
      StringBuilder text =
          new StringBuilder(
              expressions
                  .draw(RandomExpressions.Sort.values()[draw % 7], 3)
                  .replaceAll("[{}]|<<|\\|cast\\(split.*?>>", ""));
      for (int harm = random.nextInt(2); harm >= 0; harm--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(
            at,
            at + random.nextInt(3),
            random.nextInt(4) == 0 ? "" : DEBRIS.get(random.nextInt(DEBRIS.size())));
      }
      refused += isRefused(text.toString()) ? 1 : 0;
    }
    assertTrue(refused > 10_000 && refused < 19_500, "refused " + refused);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "- ", "not ", "abs(", "case when ", "cast(", "1+", "i in ("})
  void aDeepOneIsRefusedByTheLimit(String level) {
    assertThat(
        assertThrows(InvalidJobException.class, () -> run(level.repeat(5_000) + "1")).getMessage(),
        containsString("200 levels"));
  }

  @Test
  void whatIsWithinTheLimitsRuns() {
    assertFalse(isRefused("(".repeat(200) + "i" + ")".repeat(200)));
    assertFalse(isRefused("(".repeat(199) + "p" + " between p and p)".repeat(199)));
    assertFalse(isRefused("nullif(".repeat(199) + "i" + ", 1)".repeat(199)));
    assertFalse(isRefused("i = 0" + " or i = 1".repeat(7_000)));
    assertFalse(isRefused("least(i" + ",a".repeat(30_000) + ")"));
    assertTrue(isRefused("i" + " ".repeat(64 << 10)));
  }
}
