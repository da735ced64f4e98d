package dev.joist.property;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.FileJoin;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.report.Report;
import dev.joist.runner.LocalOptions;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

class RandomDialectTest {
  @Tag("slow")
  @Property(tries = 200, seed = "4", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void tablesSavedInAnyDialectReadBackEqual(@ForAll long seed) throws IOException {
    readBack(seed, new LocalOptions(2));
  }

  @Tag("slow")
  @Property(tries = 40, seed = "5", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void soDoTheyWhereBoundariesAreSurveyed(@ForAll long seed) throws IOException {
    readBack(seed, PipelineOptionsFactory.create());
  }

  private static void readBack(long seed, PipelineOptions options) throws IOException {
    Draw draw = new Draw(seed);
    int rows = 1 + draw.below(20);
    Saving leftWay = Saving.draw(draw);
    Saving rightWay = Saving.draw(draw);
    Table left = table(draw, leftWay, List.of("a", "id", "b"), rows);
    Table right = table(draw, rightWay, List.of("c", "id", "d"), rows);
    try (Folder folder = Folder.create()) {
      Step step = Step.with(rightWay.save(right, "right", folder.path(), draw)).on("id");
      Job job =
          Job.from(leftWay.save(left, "left", folder.path(), draw))
              .join(step.withKeepRightKeys(true));

      Job strained = draw.strained(job, folder.file("out.csv"));
      Report report =
          FileJoin.of(draw.oneIn(3) ? strained.withSplitSize(3 + draw.below(30)) : strained)
              .run(options);
      if (leftWay.comment().isEmpty()) {
        assertEquals(leftWay.footer(), report.inputs().get("left").skipped(), leftWay.toString());
      }

      Table sideBySide =
          new Table(
              List.of("a", "id", "b", "c", "id_right", "d"),
              IntStream.range(0, rows)
                  .mapToObj(row -> Stream.of(left, right).map(table -> table.rows().get(row)))
                  .map(halves -> halves.flatMap(List::stream).toList())
                  .toList());
      assertEquals(
          sideBySide.sorted(),
          Table.read(folder.file("out.csv")).sorted(),
          leftWay + " and " + rightWay);
    }
  }

  private static Table table(Draw draw, Saving way, List<String> names, int rows) {
    return new Table(
        names,
        IntStream.range(0, rows)
            .mapToObj(id -> List.of(way.storable(draw.text()), "" + id, way.storable(draw.text())))
            .toList());
  }
}
