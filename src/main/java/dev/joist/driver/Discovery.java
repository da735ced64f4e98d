package dev.joist.driver;

import dev.joist.commit.Committer;
import dev.joist.commit.Destination;
import dev.joist.commit.OutputAssembler;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.kernel.sample.InputSample;
import dev.joist.kernel.sample.SampledColumn;
import dev.joist.output.JobOutputs;
import dev.joist.output.ReportForm;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.plan.UnusedOptions;
import dev.joist.report.InputReport;
import dev.joist.report.Inspection;
import dev.joist.report.KeySearch;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.Sources;
import dev.joist.source.spi.Contents;
import dev.joist.source.spi.Source;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolders;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOFunction;

/** Finds out what a job's inputs hold and how they link up, and writes that to its reports. */
final class Discovery {
  private final Instant started = Instant.now();
  private final Job job;
  private final Workers workers;
  private final ScratchFolders scratch;
  private final PipelineOptions options;
  private final ProgressMeter meter;
  private final JobOutputs outputs;
  private final RunFolders folders;
  private final Sources found;

  Discovery(
      Job job,
      LocationResolver resolver,
      ScratchFolders scratch,
      Workers workers,
      PipelineOptions options,
      ProgressMeter meter)
      throws IOException {
    this.job = job;
    this.workers = workers;
    this.scratch = scratch;
    this.options = options;
    this.meter = meter;
    for (String report : job.reports()) {
      if (ReportForm.of(report) != ReportForm.JSON) {
        throw new InvalidJobException(
            "--report "
                + report
                + " tells of a join, which needs a key. Give a name that ends in .json.");
      }
    }
    outputs = new JobOutputs(job, /* writesRows= */ false, resolver);
    folders = new RunFolders(scratch, job, resolver, outputs.result().destination(), workers);
    found = new Sources(job, resolver, folders, workers);
    outputs.check(found, scratch);
  }

  Inspection inspect() throws IOException {
    if (!job.steps().isEmpty()) {
      throw new InvalidJobException(
          "Only one input can be inspected. Give a job that joins nothing.");
    }
    Input input = job.inputs().get(0);
    Contents contents = found.contents(0);
    Inspection inspection;
    try {
      inspection = inspect(open(found::openUnknown), contents);
    } catch (InvalidJobException wrong) {
      // Asking for a choice is no failure here: listing what there is to choose is the answer.
      if (contents.names().size() < 2
          || !input.sheets().isEmpty()
          || Stream.of(input.table(), input.query(), input.member()).anyMatch(Objects::nonNull)
          || !String.valueOf(wrong.getMessage()).contains("--" + contents.kind())) {
        throw wrong;
      }
      inspection =
          new Inspection(
              null,
              contents.kind(),
              contents.names(),
              new InputStats().report(input, 0, 0, 0, List.of()),
              null,
              true,
              List.of(),
              List.of(),
              started);
    }
    publish(inspection.toJson());
    return inspection;
  }

  private Inspection inspect(List<Source> sources, Contents contents) throws IOException {
    Source source = sources.get(0);
    Samples samples = new Samples(job, sources, folders, workers, options, meter);
    InputSample sample = samples.of(0);
    List<SampledColumn> sampled = sample.columns();
    TableSchema schema = source.schema();
    return new Inspection(
        source.format(),
        contents.kind(),
        contents.names(),
        samples.report(0),
        samples.fault().orElse(null),
        sample.isWhole() && samples.fault().isEmpty(),
        IntStream.range(0, schema.width())
            .mapToObj(
                place ->
                    ColumnKinds.describe(
                        schema.names().get(place),
                        schema.types().get(place),
                        sampled.get(place),
                        sample.rows(),
                        source.input().decimalComma()))
            .toList(),
        IntStream.range(0, schema.width())
            .filter(
                place ->
                    sample.rows() > 0
                        && sampled.get(place).filled() == sample.rows()
                        && sampled.get(place).mayBeUnique())
            .mapToObj(schema.names()::get)
            .toList(),
        started);
  }

  KeySearch findKey() throws IOException {
    if (job.steps().size() != 1) {
      throw new InvalidJobException(
          "A key is found between two inputs. Give a job that has one join.");
    }
    Samples samples =
        new Samples(job, open(found::openWithMembers), folders, workers, options, meter);
    Map<String, InputReport> inputs = new LinkedHashMap<>();
    job.inputs().forEach(input -> inputs.put(input.name(), samples.report(inputs.size())));
    KeySearch search = new KeySearch(inputs, samples.suggestions(), started);
    publish(search.toJson());
    return search;
  }

  private List<Source> open(IOFunction<Integer, Source> opener) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (int input = 0; input < job.inputs().size(); input++) {
      sources.add(opener.apply(input));
    }
    UnusedOptions.refuse(sources);
    for (int input = 0; input < sources.size(); input++) {
      Source source = sources.get(input);
      sources.set(
          input, source.fetch(IntStream.range(0, source.schema().width()).boxed().toList()));
    }
    return sources;
  }

  private void publish(String json) throws IOException {
    Committer committer = new Committer(scratch);
    OutputAssembler assembler = new OutputAssembler(committer, scratch, bytes -> {});
    for (Destination report : outputs.reports()) {
      assembler.stage(report, json);
    }
    assembler.flush();
    committer.commit();
  }
}
