package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.type.ValueForm;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The columns that one join adds up. A bare name that only one side has is added up there. */
public final class Sums {
  private final Map<Side, Map<String, RowLayout.Cell>> cells =
      Map.of(Side.LEFT, new LinkedHashMap<>(), Side.RIGHT, new LinkedHashMap<>());
  private final Map<String, String> counterparts = new HashMap<>();

  /** Finds them in the schema of each side. */
  Sums(
      Step step,
      Function<Side, TableSchema> schemas,
      Function<Side, String> owners,
      List<KeyRule.Conventions> conventions) {
    for (String given : step.sum()) {
      String[] names = given.split("=", -1);
      if (names.length > 2) {
        throw new InvalidJobException(
            "--sum " + Phrases.quoted(given) + " is not of the form NAME or LEFT=RIGHT.");
      }
      List<String> found = new ArrayList<>();
      for (Side side : Side.values()) {
        String name = names[side == Side.LEFT ? 0 : names.length - 1].strip();
        TableSchema schema = schemas.apply(side);
        if (names.length == 1 && !has(schema, name) && has(schemas.apply(side.other()), name)) {
          continue;
        }
        int column = ColumnNames.find(schema.names(), name, owners.apply(side));
        String spelled = schema.names().get(column);
        of(side)
            .put(
                spelled,
                new RowLayout.Cell(
                    List.of(column),
                    List.of(ValueForm.of(ValueForm.Style.TEXT, schema.types().get(column))),
                    new AmountEncoder(spelled, conventions)));
        found.add(spelled);
      }
      if (found.size() == 2) {
        counterparts.put(found.get(0), found.get(1));
      }
    }
  }

  /** Returns the names that joins add up on an input's side. It need not have them all. */
  static List<String> namesOf(int input, List<Step> steps) {
    List<String> names = new ArrayList<>();
    for (int join = Math.max(0, input - 1); join < steps.size(); join++) {
      for (String given : steps.get(join).sum()) {
        String[] sides = given.split("=", -1);
        names.add(sides[input == join + 1 ? sides.length - 1 : 0].strip());
      }
    }
    return names;
  }

  private static boolean has(TableSchema schema, String name) {
    return !ColumnNames.candidates(schema.names(), name).isEmpty();
  }

  private Map<String, RowLayout.Cell> of(Side side) {
    return requireNonNull(cells.get(side));
  }

  List<RowLayout.Cell> cells(Side side) {
    return List.copyOf(of(side).values());
  }

  public List<String> names(Side side) {
    return List.copyOf(of(side).keySet());
  }

  /** Returns, for each of the left's that has one, the right's that it is set against. */
  public Map<String, String> counterparts() {
    return counterparts;
  }
}
