package dev.joist.plan;

import dev.joist.grouping.Kinds;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.Channel;
import dev.joist.kernel.Expansion;
import dev.joist.kernel.Format;
import dev.joist.kernel.KeyRule;
import dev.joist.kernel.RecordFormat;
import dev.joist.kernel.RowLayout;
import dev.joist.kernel.Template;
import dev.joist.storage.Destination;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Plans the joins of a chain from the last to the first, so that each carries only what is used.
 */
final class JoinPlanner {
  private final Job job;
  private final List<InputPlan> inputs;
  private final Workers workers;
  private final List<Map<Channel, Destination>> destinations;
  private final List<Schema.Joined> schemas;
  private final List<KeyRule.Conventions> conventions;

  /** A planner for a job whose joins publish to these destinations. */
  JoinPlanner(
      Job job,
      List<InputPlan> inputs,
      Workers workers,
      List<Map<Channel, Destination>> destinations) {
    this.job = job;
    this.inputs = inputs;
    this.workers = workers;
    this.destinations = destinations;
    schemas = new Schema(inputs, job.steps()).joins();
    conventions =
        job.inputs().stream()
            .map(in -> new KeyRule.Conventions(in.nullValues(), in.dateFormat(), in.decimalComma()))
            .toList();
  }

  List<JoinPlan> plan() {
    int last = schemas.size() - 1;
    List<Schema.Result> wanted = Schema.select(schemas.get(last).result(), job.output().select());
    Deque<JoinPlan> plans = new ArrayDeque<>();
    for (int number = last; number >= 0; number--) {
      List<Integer> leftUsed = leftColumnsUsed(number, wanted);
      plans.addFirst(plan(number, wanted, leftUsed));
      if (number > 0) {
        wanted = leftUsed.stream().map(schemas.get(number - 1).result()::get).toList();
      }
    }
    return List.copyOf(plans);
  }

  private List<Integer> leftColumnsUsed(int number, List<Schema.Result> wanted) {
    Schema.Table left = schemas.get(number).left();
    Set<Integer> used = new TreeSet<>(left.keys());
    wanted.forEach(column -> used.add(column.left()));
    if (destinations.get(number).containsKey(Channel.LEFT_UNMATCHED)) {
      left.columns().forEach(column -> used.add(column.index()));
    }
    used.remove(Schema.NONE);
    return List.copyOf(used);
  }

  private JoinPlan plan(int number, List<Schema.Result> wanted, List<Integer> leftUsed) {
    Step step = job.steps().get(number);
    Schema.Joined schema = schemas.get(number);
    Map<Channel, Outflow> outflows = outflows(number, wanted);
    Outflow published = outflows.get(Channel.RESULT);
    Shapes sides =
        new Shapes(
            number, wanted, published == null ? new RecordFormat() : published.format(), outflows);
    Template pair = sides.resultIf(Kinds.emitsPairs(step.how()), Templates.Present.BOTH);
    Expansion expansion =
        new Expansion(
            pair,
            sides.plan(Side.LEFT, leftUsed),
            sides.plan(Side.RIGHT, leftUsed),
            step.firstMatch());
    Map<Channel, Outflow.Staging> staging = new EnumMap<>(Channel.class);
    outflows.forEach((channel, outflow) -> staging.put(channel, outflow.staging()));
    List<InputPlan> lefts = inputs.subList(0, number + 1);
    Route route = Route.choose(step, lefts, inputs.get(number + 1), workers);
    return new JoinPlan(
        step,
        new Stage(number, expansion, route, leftUsed.size(), staging, step.maxOutputRows()),
        lefts.stream().map(left -> left.input().name()).collect(Collectors.joining("+")),
        schema.left().keyNames(),
        schema.right().keyNames(),
        outflows);
  }

  private Map<Channel, Outflow> outflows(int number, List<Schema.Result> wanted) {
    Schema.Joined schema = schemas.get(number);
    Map<Channel, Outflow> outflows = new EnumMap<>(Channel.class);
    destinations
        .get(number)
        .forEach(
            (channel, destination) -> {
              boolean right = channel == Channel.RIGHT_UNMATCHED;
              List<Schema.Offered> own = (right ? schema.right() : schema.left()).columns();
              List<String> names =
                  channel == Channel.RESULT
                      ? wanted.stream().map(Schema.Result::name).toList()
                      : own.stream().map(Schema.Offered::name).toList();
              int end = channel == Channel.LEFT_UNMATCHED ? number + 1 : number + 2;
              boolean named =
                  inputs.subList(right ? number + 1 : 0, end).stream()
                      .anyMatch(InputPlan::hasNames);
              outflows.put(channel, Outflow.of(destination, job.output(), names, named));
            });
    return outflows;
  }

  /** Builds the templates of one join. The pair's comes first, as both sides carry its cells. */
  private final class Shapes {
    private final int number;
    private final Step step;
    private final List<Schema.Result> wanted;
    private final Format format;
    private final Map<Channel, Outflow> outflows;
    private final Templates templates;

    Shapes(int number, List<Schema.Result> wanted, Format format, Map<Channel, Outflow> outflows) {
      this.number = number;
      this.step = job.steps().get(number);
      this.wanted = wanted;
      this.format = format;
      this.outflows = outflows;
      templates = new Templates(step.how());
    }

    @Nullable Template resultIf(boolean emitted, Templates.Present present) {
      return emitted ? templates.template(wanted, present, format) : null;
    }

    Expansion.OneSide plan(Side side, List<Integer> leftUsed) {
      boolean left = side == Side.LEFT;
      Schema.Table table = left ? schemas.get(number).left() : schemas.get(number).right();
      Template matched = resultIf(Kinds.emitsAlone(step.how(), side, true), Templates.Present.BOTH);
      Template unmatched =
          resultIf(
              Kinds.emitsAlone(step.how(), side, false),
              left ? Templates.Present.LEFT_ONLY : Templates.Present.RIGHT_ONLY);
      Outflow file = outflows.get(Channel.unmatched(side));
      Template setAside =
          file == null ? null : templates.alone(side, table.columns(), file.format());
      boolean earlierResult = left && number > 0;
      RowLayout layout =
          new RowLayout(
              new KeyRule(table.keys(), step.normalize(), conventions, step.matchMissing()),
              templates.cells(side),
              !earlierResult && job.inputs().get(left ? 0 : number + 1).dropMissing(),
              false);
      if (earlierResult) {
        layout =
            layout.reordered(
                table.columns().stream()
                    .map(column -> Collections.binarySearch(leftUsed, column.index()))
                    .toList());
      }
      return new Expansion.OneSide(layout, matched, unmatched, setAside);
    }
  }
}
