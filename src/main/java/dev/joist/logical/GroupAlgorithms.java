package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.settle.AnyKeyAlgorithm;
import dev.joist.kernel.settle.CombineAlgorithm;
import dev.joist.kernel.settle.Grouping;
import dev.joist.kernel.settle.Linking;
import dev.joist.kernel.settle.SettleAlgorithm;
import dev.joist.logical.match.Similar;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Chooses the algorithm of a pass that forms groups, or whose rows have several keys. */
final class GroupAlgorithms {
  private GroupAlgorithms() {}

  /**
   * Returns none for any other pass.
   *
   * @param keyLists the cells that list the values of each part of a side's key, if rows have
   *     several
   */
  static Optional<JoinAlgorithm> of(
      JoinRequest pass,
      Optional<Grouping> grouping,
      Function<Side, List<RowLayout.Cell>> keyLists) {
    List<RowLayout.Cell> leftLists = keyLists.apply(Side.LEFT);
    boolean combines = pass.group().filter(GroupRequest::combines).isPresent();
    if (!leftLists.isEmpty()) {
      checkKeyLists(pass, combines);
    }
    if (combines) {
      return Optional.of(
          new CombineAlgorithm(
              pass.candidates().distancesOfSets().orElseThrow(),
              grouping.orElseThrow(),
              pass.step().maxParts()));
    }
    if (grouping.isEmpty() && leftLists.isEmpty()) {
      return Optional.empty();
    }
    Linking linking =
        new Linking(pass.algorithm(new Selection.All()), leftLists, keyLists.apply(Side.RIGHT));
    return Optional.of(
        grouping.isPresent()
            ? new SettleAlgorithm(linking, grouping.get())
            : new AnyKeyAlgorithm(linking));
  }

  private static void checkKeyLists(JoinRequest pass, boolean combines) {
    String has =
        "The join with "
            + pass.step().input().name()
            + " has --extract-all, which gives a row several keys, ";
    if (pass.purpose() != Job.Purpose.JOIN) {
      throw new InvalidJobException(
          has + "but a diff or applying changes needs one. Use --extract.");
    }
    if (pass.candidates() instanceof Similar) {
      throw new InvalidJobException(
          has + "and --like, which needs one. Use --extract, or --else-like.");
    }
    if (combines || pass.selection() instanceof Selection.OneToOne) {
      throw new InvalidJobException(
          has
              + "and "
              + (combines ? "--combine" : "--pair")
              + ", which needs one. To match a row with all the rows that it names, if their amounts add up, use --settle.");
    }
  }
}
