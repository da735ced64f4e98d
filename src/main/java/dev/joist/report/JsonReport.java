package dev.joist.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.words.Phrases;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;

/** The JSON form of a report. Scripts read these names, so each is spelled out, not derived. */
final class JsonReport {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private JsonReport() {}

  static String render(Report report) {
    ObjectNode root =
        NODES
            .objectNode()
            .put("status", Phrases.word(report.status()))
            .put("output_rows", report.outputRows())
            .put("written", report.written())
            .put("output", report.output())
            .put("output_filtered", report.outputFiltered());
    root.set("output_notes", texts(report.outputNotes()));
    ObjectNode inputs = root.putObject("inputs");
    report.inputs().forEach((name, input) -> inputs.set(name, input(input)));
    root.set("joins", array(report.joins(), JsonReport::join));
    DiffReport diff = report.diff();
    if (diff != null) {
      root.set("diff", diff(diff));
    }
    ApplyReport apply = report.apply();
    if (apply != null) {
      ObjectNode counts = root.putObject("apply");
      apply.rows().forEach(counts::put);
      counts
          .put("already_applied", apply.alreadyApplied())
          .put("deleted_unknown", apply.deletedUnknown())
          .put("superseded", apply.superseded());
    }
    report
        .parameters()
        .forEach((name, value) -> root.withObjectProperty("params").put(name, value));
    if (!report.suggestions().isEmpty()) {
      root.set("suggestions", array(report.suggestions(), JsonReport::suggestion));
    }
    root.set("failures", texts(report.failures()));
    root.set("warnings", texts(report.warnings()));
    root.put("started", started(report.started()));
    root.put("seconds", report.seconds());
    if (report.command() != null) {
      root.put("command", report.command());
    }
    return root.toPrettyString() + "\n";
  }

  static String render(Inspection found) {
    ObjectNode root =
        NODES
            .objectNode()
            .put("status", Phrases.word(Report.Status.OK))
            .put("format", found.format())
            .put("rows", found.input().rows())
            .put("bad_rows", found.input().rejected())
            .put("unreadable", found.unreadable())
            .put("exact", found.exact());
    root.set(found.tableKind() + "s", texts(found.tables()));
    root.set(
        "columns",
        array(
            found.columns(),
            column ->
                NODES
                    .objectNode()
                    .put("name", column.name())
                    .put("kind", column.kind())
                    .put("empty", column.empty())
                    .put("distinct", column.distinct())
                    .<ObjectNode>set("examples", texts(column.examples()))
                    .set("others", texts(column.others()))));
    root.set("keys", texts(found.keys()));
    root.set("input", input(found.input()));
    return root.put("started", started(found.started())).toPrettyString() + "\n";
  }

  static String render(KeySearch found) {
    ObjectNode root = NODES.objectNode().put("status", Phrases.word(Report.Status.OK));
    root.set("suggestions", array(found.suggestions(), JsonReport::suggestion));
    found
        .inputs()
        .forEach((name, input) -> root.withObjectProperty("inputs").set(name, input(input)));
    return root.put("started", started(found.started())).toPrettyString() + "\n";
  }

  private static JsonNode suggestion(Suggestion key) {
    ObjectNode node = NODES.objectNode().put("on", key.on());
    node.set("left_on", texts(key.leftOn()));
    node.set("right_on", texts(key.rightOn()));
    node.set("normalize", texts(key.normalize().stream().map(Phrases::word).toList()));
    node.set("unique", texts(key.unique().stream().sorted().map(Phrases::word).toList()));
    return node.put("matched", key.matched())
        .put("right_matched", key.rightMatched())
        .put("exact", key.exact())
        .put("doubtful", key.doubtful());
  }

  static String started(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static JsonNode diff(DiffReport diff) {
    ObjectNode node =
        NODES
            .objectNode()
            .put("added", diff.added())
            .put("removed", diff.removed())
            .put("changed", diff.changed())
            .put("same", diff.same());
    diff.columns().forEach(node.putObject("columns")::put);
    node.set("columns_added", texts(diff.columnsAdded()));
    node.set("columns_removed", texts(diff.columnsRemoved()));
    node.set("advice", texts(diff.advice()));
    node.set(
        "examples",
        array(
            diff.examples(),
            change ->
                NODES
                    .objectNode()
                    .<ObjectNode>set("key", key(change.key()))
                    .put("column", change.column())
                    .put("old", change.before())
                    .put("new", change.after())));
    return node;
  }

  private static JsonNode input(InputReport input) {
    ObjectNode node =
        NODES
            .objectNode()
            .put("rows", input.rows())
            .put("rejected", input.rejected())
            .put("blank", input.blank())
            .put("dropped", input.dropped())
            .put("filtered", input.filtered())
            .put("skipped", input.skipped())
            .put("multiline", input.multiline())
            .put("files", input.files());
    if (input.snapshot() != null) {
      node.put("snapshot", input.snapshot());
    }
    node.set("paths", texts(input.paths()));
    node.set("notes", texts(input.notes()));
    node.set("reject_examples", texts(input.rejectExamples()));
    return node;
  }

  private static JsonNode join(JoinReport join) {
    ObjectNode node =
        NODES
            .objectNode()
            .put("how", Phrases.word(join.how()))
            .put("strategy", Phrases.word(join.strategy()))
            .put("output_rows", join.outputRows());
    node.set("left", side(join.left(), join));
    node.set("right", side(join.right(), join));
    if (!join.passes().isEmpty()) {
      node.set(
          "passes",
          array(
              join.passes(),
              pass ->
                  NODES
                      .objectNode()
                      .put("name", pass.name())
                      .put("left_matched", pass.leftMatched())
                      .put("right_matched", pass.rightMatched())));
    }
    if (join.formsGroups()) {
      node.set("unbalanced_groups", array(join.unbalancedGroups(), JsonReport::group));
    }
    Condition condition = join.condition();
    if (condition != null) {
      node.put("condition", condition.text());
    }
    LikeReport like = join.like();
    if (like != null) {
      node.set("like", like(like));
      node.withObjectProperty("left").put("to_review", like.toReview());
    } else if (condition != null) {
      node.withObjectProperty("left")
          .put("no_key", join.left().noKey())
          .put("out_of_range", join.left().outOfRange());
    }
    for (WouldMatch gain : join.wouldMatch()) {
      if (gain.name().equals("best")) {
        node.set(
            "advice",
            array(
                gain.rows() == 0 ? List.of() : gain.normalize(),
                each -> NODES.textNode(Phrases.word(each))));
      }
      node.withObjectProperty("would_match").put(gain.name(), gain.rows());
      node.withObjectProperty("would_match_examples")
          .set(gain.name(), array(gain.examples(), JsonReport::example));
    }
    return node;
  }

  private static JsonNode like(LikeReport like) {
    return NODES
        .objectNode()
        .put("equal", like.equal())
        .put("similar", like.similar())
        .put("decided", like.decided())
        .put("to_review", like.toReview())
        .put("ruled_out", like.ruledOut())
        .put("no_candidate", like.noCandidate())
        .set(
            "weakest",
            array(
                like.weakest(),
                pair ->
                    NODES
                        .objectNode()
                        .<ObjectNode>set("left", key(pair.left()))
                        .<ObjectNode>set("right", key(pair.right()))
                        .put("score", pair.score().toPlainString())));
  }

  private static JsonNode group(UnbalancedGroup group) {
    ObjectNode node = NODES.objectNode();
    node.set("left_keys", array(group.leftKeys(), JsonReport::key));
    node.set("right_keys", array(group.rightKeys(), JsonReport::key));
    return node.put("left_total", group.leftTotal().toPlainString())
        .put("right_total", group.rightTotal().toPlainString())
        .put("left_over", group.leftOver().toPlainString());
  }

  private static void tally(String name, Tally rows, ObjectNode side) {
    side.put(name, rows.rows());
    rows.sums()
        .forEach(
            (column, total) ->
                side.withObjectProperty("sums")
                    .withObjectProperty(column)
                    .put(name, total.toPlainString()));
  }

  private static JsonNode side(SideReport side, JoinReport join) {
    ObjectNode node =
        NODES
            .objectNode()
            .put("name", side.name())
            .put("rows", side.rows())
            .put("matched", side.matched())
            .put("unmatched", side.unmatched())
            .put("missing_key", side.missingKey())
            .put("multiple", side.multiple());
    node.set("on", texts(side.on()));
    node.set("unmatched_examples", array(side.unmatchedExamples(), JsonReport::key));
    node.set("multiple_examples", array(side.multipleExamples(), JsonReport::key));

    if (join.paired()) {
      node.put("surplus", side.surplus())
          .set("surplus_examples", array(side.surplusExamples(), JsonReport::key));
    }
    side.sums()
        .forEach(
            (name, totals) ->
                node.withObjectProperty("sums")
                    .putObject(name)
                    .put("matched", totals.matched().toPlainString())
                    .put("unmatched", totals.unmatched().toPlainString()));
    if (join.formsGroups()) {
      tally("unbalanced", side.unbalanced(), node);
      tally("ambiguous", side.ambiguous(), node);
      tally("open", side.open(), node);
      node.put("too_many_candidates", side.tooManyCandidates());
    }
    KeySpread keys = side.keys();
    if (keys != null) {
      node.put("distinct_keys", keys.distinct()).put("duplicate_keys", keys.duplicate());
      node.set("top_keys", array(keys.top(), JsonReport::frequency));
    }
    return node;
  }

  private static JsonNode frequency(KeySpread.Frequency frequency) {
    ObjectNode node = NODES.objectNode();
    node.set("key", key(frequency.key()));
    return node.put("rows", frequency.rows());
  }

  private static JsonNode example(WouldMatch.Example example) {
    ObjectNode node = NODES.objectNode();
    node.set("left", key(example.left()));
    node.set("right", key(example.right()));
    return node;
  }

  private static JsonNode key(Key key) {
    return key.parts().size() == 1 ? NODES.textNode(key.parts().get(0)) : texts(key.parts());
  }

  private static JsonNode texts(List<String> texts) {
    return array(texts, NODES::textNode);
  }

  private static <T> ArrayNode array(List<T> items, Function<T, JsonNode> toNode) {
    return NODES.arrayNode().addAll(items.stream().map(toNode).toList());
  }
}
