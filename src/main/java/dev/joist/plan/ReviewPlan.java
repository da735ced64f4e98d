package dev.joist.plan;

import dev.joist.format.Formats;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.logical.JoinNode;
import dev.joist.logical.ReportLists;
import dev.joist.output.OutputPlan;
import dev.joist.output.OutputRequest;
import dev.joist.physical.ReviewSink;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where the last pass of one join writes its doubtful pairs.
 *
 * @param file the one that the job asks for, if any
 * @param sinks that, and a report's list
 */
record ReviewPlan(Optional<OutputPlan> file, Map<OutputKind, ReviewSink> sinks) {
  static ReviewPlan of(JoinNode join, Optional<OutputRequest> asked, List<ReportLists> lists) {
    Optional<OutputPlan> file =
        asked.map(request -> request.plan(join.reviewSchema().orElseThrow()));
    Map<OutputKind, ReviewSink> sinks = new EnumMap<>(OutputKind.class);
    if (asked.isPresent()) {
      OutputRequest request = asked.get();
      CellEncoder guarded =
          request
              .format()
              .sink(
                  join.reviewSchema().orElseThrow(),
                  request.options().withExcel(true),
                  request.layout())
              .cells();
      sinks.put(OutputKind.REVIEW, new ReviewSink(file.orElseThrow().sink(), guarded));
    }
    if (lists.stream().anyMatch(list -> list.filedAs() == OutputKind.OF_WORKBOOK)) {
      join.reviewSchema()
          .map(Formats::sheet)
          .ifPresent(
              sheet ->
                  sinks.put(OutputKind.REVIEW_OF_WORKBOOK, new ReviewSink(sheet, sheet.cells())));
    }
    return new ReviewPlan(file, sinks);
  }

  /** Returns some outputs, and the file among them. */
  Map<OutputKind, OutputPlan> beside(Map<OutputKind, OutputPlan> others) {
    Map<OutputKind, OutputPlan> all = new EnumMap<>(OutputKind.class);
    all.putAll(others);
    file.ifPresent(own -> all.put(OutputKind.REVIEW, own));
    return all;
  }
}
