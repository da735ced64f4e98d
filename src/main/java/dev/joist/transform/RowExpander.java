package dev.joist.transform;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.How;
import dev.joist.job.Side;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Lays the rows of one key side by side, in the columns that the command would write.
 *
 * @param schema that of the result
 * @param sources where the values of each of its fields come from
 */
record RowExpander(How how, Schema schema, List<Source> sources, CurrencyCheck currencies)
    implements Expander<Row, Row, Row> {
  /**
   * A field of one side.
   *
   * @param shared the key that it shows instead, if a row may have only a right side
   */
  record Source(Side side, int index, @Nullable KeyFields shared) implements Serializable {}

  static RowExpander of(
      How how, Schema left, Schema right, List<KeyFields> key, CurrencyCheck currencies) {
    boolean mayLackLeft = JoinKinds.emitsAlone(how, Side.RIGHT, false);
    boolean mayLackRight = JoinKinds.emitsAlone(how, Side.LEFT, false);
    Schema.Builder schema = Schema.builder();
    List<Source> sources = new ArrayList<>();
    for (int index = 0; index < left.getFieldCount(); index++) {
      Schema.Field field = left.getField(index);
      KeyFields shared = mayLackLeft ? keyAt(key, Side.LEFT, index) : null;
      schema.addField(
          shared == null ? nullableIf(mayLackLeft, field) : field.withType(shared.sharedType()));
      sources.add(new Source(Side.LEFT, index, shared));
    }
    List<Integer> added =
        IntStream.range(0, JoinKinds.emitsPairs(how) ? right.getFieldCount() : 0)
            .filter(index -> keyAt(key, Side.RIGHT, index) == null)
            .boxed()
            .toList();
    Set<String> taken = new HashSet<>(left.getFieldNames());
    added.forEach(index -> taken.add(right.nameOf(index)));
    for (int index : added) {
      Schema.Field field = nullableIf(mayLackRight, right.getField(index));
      schema.addField(
          left.hasField(field.getName())
              ? field.withName(takeName(field.getName() + "_right", taken))
              : field);
      sources.add(new Source(Side.RIGHT, index, null));
    }
    return new RowExpander(how, schema.build(), List.copyOf(sources), currencies);
  }

  private static @Nullable KeyFields keyAt(List<KeyFields> key, Side side, int index) {
    return key.stream().filter(fields -> fields.of(side).index() == index).findFirst().orElse(null);
  }

  private static Schema.Field nullableIf(boolean mayLack, Schema.Field field) {
    return mayLack ? field.withNullable(true) : field;
  }

  private static String takeName(String stem, Set<String> taken) {
    String name = stem;
    for (int number = 2; !taken.add(name); number++) {
      name = stem + "_" + number;
    }
    return name;
  }

  @Override
  public void expand(Iterable<Row> lefts, Iterable<Row> rights, Consumer<Row> out) {
    currencies.check(lefts, rights);
    if (JoinKinds.emitsPairs(how)) {
      new Pairs<Row, Row>(how).expand(lefts, rights, pair -> out.accept(row(pair)));
    } else {
      new Filter<Row, Row>(how)
          .expand(lefts, rights, left -> out.accept(row(Joined.leftOnly(left))));
    }
  }

  private Row row(Joined<Row, Row> pair) {
    Row.Builder row = Row.withSchema(schema);
    for (int place = 0; place < sources.size(); place++) {
      row.addValue(value(pair, place));
    }
    return row.build();
  }

  private @Nullable Object value(Joined<Row, Row> pair, int place) {
    Source source = sources.get(place);
    KeyFields shared = source.shared();
    if (shared != null) {
      Schema.FieldType type = schema.getField(place).getType();
      return pair.hasLeft()
          ? shared.sharedValue(pair.left(), Side.LEFT, type)
          : shared.sharedValue(pair.right(), Side.RIGHT, type);
    } else if (source.side() == Side.LEFT) {
      return pair.hasLeft() ? pair.left().getValue(source.index()) : null;
    }
    return pair.hasRight() ? pair.right().getValue(source.index()) : null;
  }

  @Override
  public Coder<Row> coder(Coder<Row> left, Coder<Row> right) {
    return RowCoder.of(schema);
  }
}
