package dev.joist.cli;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.JoistException;
import dev.joist.job.Pass;
import dev.joist.job.RunFailedException;
import dev.joist.job.Step;
import dev.joist.logical.match.Candidates;
import dev.joist.pipeline.Runners;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.Storage;
import dev.joist.words.DatabaseUrls;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads a job file. Its keys are the names in {@link Settings}; its paths are relative to it. */
final class JobFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final List<Setting<Input>> INPUT =
      Settings.concat(Settings.INPUT_FILES, Settings.concat(Settings.INPUT, Settings.ONE_INPUT));
  private static final List<Setting<CommandOptions>> SESSION =
      Settings.concat(Settings.SESSION, Settings.BEAM);

  private final String folder;
  private final Yaml root;
  private final Map<String, Yaml> top;

  private final Parameters parameters;
  private final Set<String> warnings = new LinkedHashSet<>();

  private JobFile(String folder, Yaml root, List<String> set) {
    this.folder = folder;
    this.root = root;
    top = root.entries();
    parameters = new Parameters(root, top.get("params"), set);
  }

  /** Reads a job file, with the items of {@code --set}. */
  static JobFile read(String name, List<String> set) {
    if (!LocationResolver.isUri(name)) {
      return read(name, LocationResolver.local(name), set);
    }
    try (LocationResolver resolver = new LocationResolver(Runners.localOptions())) {
      return read(name, resolver.locate(name), set);
    }
  }

  private static JobFile read(String name, Location location, List<String> set) {
    try {
      Storage.Kind kind = location.kind();
      if (kind == Storage.Kind.NOTHING || kind == Storage.Kind.DIRECTORY) {
        throw new InvalidJobException("There is no job file " + name + ". Check the path.");
      }
      try (InputStream in = location.open(0)) {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
          throw new InvalidJobException(
              name
                  + " is over 1 MiB, the limit of a job file. The job file comes first, and data"
                  + " after it.");
        }
        String folder =
            kind == Storage.Kind.STREAM ? "" : name.substring(0, name.lastIndexOf('/') + 1);
        return new JobFile(folder, Yaml.parse(name, bytes), set);
      }
    } catch (AccessDeniedException denied) {
      throw new InvalidJobException("No permission to read " + name + ".");
    } catch (IOException failure) {
      throw new RunFailedException("Cannot read " + name + ": " + failure.getMessage(), failure);
    }
  }

  /** Returns the reports that a job file names, if that much of it can be read once more. */
  static List<String> reports(String name, List<String> set) {
    try {
      if (!LocationResolver.isUri(name)
          && LocationResolver.local(name).kind() != Storage.Kind.FILE) {
        return List.of();
      }
      JobFile file = read(name, set);
      Yaml reports = file.top.get("report");
      return reports == null ? List.of() : file.paths(reports);
    } catch (IOException | JoistException unreadable) {
      return List.of();
    }
  }

  private static List<String> keys(List<? extends Setting<?>> settings, String... more) {
    return Stream.concat(settings.stream().map(Setting::name), Stream.of(more)).toList();
  }

  CommandOptions commandOptions() {
    return apply(SESSION, top, CommandOptions.usual());
  }

  /**
   * The job.
   *
   * @param given the paths that replace {@code from}, if any
   * @param replaced the items of {@code --input}
   * @param everyJoin what the command line changes in each join
   */
  Job job(List<String> given, List<String> replaced, UnaryOperator<Step> everyJoin) {
    root.refuseUnknown(
        Settings.concat(
            keys(Settings.JOB, "params", "from", "inputs", "joins", "diff", "apply", "output"),
            keys(SESSION)));
    Map<String, Input> unused = inputs(given, replaced);
    List<String> names = List.copyOf(unused.keySet());
    Job job = Job.from(requireNonNull(unused.remove(names.get(0))));
    Yaml diff = top.get("diff");
    Yaml apply = top.get("apply");
    if ((diff == null && apply == null) || top.containsKey("joins")) {
      for (Yaml join : required(root, top, "joins").items()) {
        job =
            job.join(
                everyJoin.apply(
                    withPasses(join, step(join, StepSettings.JOIN, unused, names, "passes"))));
      }
    }
    if (diff != null) {
      job = job.diff(everyJoin.apply(step(diff, StepSettings.DIFF, unused, names)));
    }
    if (apply != null) {
      job = job.apply(everyJoin.apply(step(apply, StepSettings.APPLY, unused, names)));
    }
    for (String name : unused.keySet()) {
      throw required(root, required(root, top, "inputs").entries(), name)
          .error("no join uses input " + name + ". Join it, or remove it.");
    }
    Yaml output = top.get("output");
    if (output != null) {
      job =
          job.withOutput(
              apply(Settings.OUTPUT, output.entries(keys(Settings.OUTPUT)), job.output()));
    }
    for (Map.Entry<String, String> parameter : parameters.values().entrySet()) {
      if (DatabaseUrls.holdsPassword(parameter.getValue())) {
        throw root.error(DatabaseUrls.PASSWORD_REFUSAL);
      }
      job = job.withParameter(parameter.getKey(), parameter.getValue());
    }
    return apply(Settings.JOB, top, job);
  }

  /** Reads a step, and takes its input from those that are still unused. */
  private Step step(
      Yaml node,
      List<Setting<Step>> settings,
      Map<String, Input> unused,
      List<String> names,
      String... moreKeys) {
    Map<String, Yaml> entries =
        node.entries(Settings.concat(keys(settings, "with"), List.of(moreKeys)));
    Yaml with = required(node, entries, "with");
    Input right = unused.remove(text(with));
    if (right == null) {
      throw with.error(
          names.contains(text(with))
              ? "input "
                  + text(with)
                  + " is in the job already. To join it again, declare it under another name."
              : "there is no input "
                  + Phrases.quoted(text(with))
                  + ". "
                  + suggestInput(text(with), names));
    }
    return apply(settings, entries, Step.with(right));
  }

  private Step withPasses(Yaml join, Step step) {
    Yaml listed = join.entries().get("passes");
    if (listed == null) {
      requireKey(join, step);
      return step;
    }
    if (listed.items().isEmpty() || !step.elseKeys().isEmpty()) {
      throw listed.error(
          step.elseKeys().isEmpty()
              ? "passes is empty. List one, or remove it."
              : "a join has either else or passes. Make each else a pass.");
    }
    List<Pass> passes = new ArrayList<>();
    for (Yaml item : listed.items()) {
      Map<String, Yaml> own = item.entries(keys(StepSettings.PASS, "name"));
      Step rules =
          apply(StepSettings.PASS, PassRules.of(join.entries(), own), Step.with(step.input()));
      requireKey(item, rules);
      Yaml name = own.get("name");
      passes.add(
          name == null || text(name).isBlank()
              ? Pass.of(rules)
              : Pass.of(rules).withName(text(name)));
    }
    return step.withPasses(passes);
  }

  private static void requireKey(Yaml node, Step step) {
    if (step.leftOn().isEmpty()
        && step.combine() == null
        && Candidates.of(step).compared().isEmpty()) {
      required(node, node.entries(), "on");
    }
  }

  /** Returns what seemed wrong in what has been read of it. */
  List<String> warnings() {
    return List.copyOf(warnings);
  }

  private Map<String, Input> inputs(List<String> given, List<String> replaced) {
    Map<String, List<String>> replacements = new LinkedHashMap<>();
    for (String item : replaced) {
      Map.Entry<String, String> named = Values.assignment(item, "NAME=PATH, for --input");
      replacements
          .computeIfAbsent(named.getKey(), absent -> new ArrayList<>())
          .add(named.getValue());
    }
    Yaml from = top.get("from");
    List<String> pool = !given.isEmpty() || from == null ? given : paths(from);
    Yaml declared = required(root, top, "inputs");
    Map<String, Input> inputs = new LinkedHashMap<>();
    boolean poolUsed = false;
    for (Map.Entry<String, Yaml> entry : declared.entries().entrySet()) {
      Yaml node = entry.getValue();
      Input input = apply(INPUT, node.entries(keys(INPUT)), Input.of(entry.getKey()));
      List<String> own = replacements.remove(input.name());
      if (own != null) {
        input = input.withPaths(own).withFiles(List.of()).withExclude(List.of());
      }
      if (input.paths().isEmpty()) {
        if (input.files().isEmpty() || pool.isEmpty()) {
          throw node.error(
              "input "
                  + input.name()
                  + " needs path, or else files with either from or IN... on the command line.");
        }
        input = input.withPaths(pool);
        poolUsed = true;
      }
      inputs.put(input.name(), input);
    }
    for (String name : replacements.keySet()) {
      throw declared.error(
          "there is no input "
              + Phrases.quoted(name)
              + " for --input. "
              + suggestInput(name, inputs.keySet()));
    }
    if (inputs.size() < 2) {
      throw declared.error("a job needs at least two inputs.");
    }
    if (!given.isEmpty() && !poolUsed) {
      throw declared.error(
          "every input has its own path, so "
              + given.get(0)
              + " would not be read. For an output, use -o.");
    }
    return inputs;
  }

  private static String suggestInput(String wanted, Collection<String> names) {
    return Phrases.near(wanted, names)
        .map(near -> "The nearest is " + near + ".")
        .orElse("The inputs are " + String.join(", ", names) + ".");
  }

  private static Yaml required(Yaml parent, Map<String, Yaml> entries, String key) {
    Yaml value = entries.get(key);
    if (value == null) {
      throw parent.error("the key " + Phrases.quoted(key) + " is missing.");
    }
    return value;
  }

  private <T> T apply(List<Setting<T>> settings, Map<String, Yaml> entries, T target) {
    T changed = target;
    Map<String, List<String>> byName = new LinkedHashMap<>();
    for (Setting<T> setting : settings) {
      Yaml node = entries.get(setting.name());
      if (node != null) {
        boolean several =
            setting.form() == Setting.Form.ITEMS || setting.form() == Setting.Form.REPEATED;
        List<String> values =
            (several && node.isList() ? texts(node) : setting.split(node.text()))
                .stream()
                    .map(
                        text ->
                            setting.takesExpression()
                                ? parameters.applyToExpression(node, text)
                                : parameters.apply(node, text))
                    .toList();
        if (setting.label().equals(Setting.PATH)) {
          values = paths(node);
        }
        changed = setting.apply(changed, values, node.where() + ", " + setting.name());
        byName.put(setting.name(), values);
      }
    }
    Optional<String> problem = Contradictions.find(byName, "");
    if (problem.isPresent()) {
      throw entries.values().iterator().next().error(problem.get());
    }
    return changed;
  }

  private static List<String> texts(Yaml node) {
    return node.items().stream().map(Yaml::text).toList();
  }

  private List<String> paths(Yaml node) {
    List<Yaml> items = node.isList() ? node.items() : List.of(node);
    for (Yaml item : items) {
      if (parameters.areAbsent() && item.text().contains("${")) {
        warnings.add(
            item.where()
                + ": a path holds ${, which is read as it stands. To put a value there, declare it under params.");
      }
    }
    return items.stream().map(item -> resolve(parameters.apply(item, item.path()))).toList();
  }

  private String text(Yaml node) {
    return parameters.apply(node, node.text());
  }

  private String resolve(String path) {
    boolean standsAlone =
        path.isEmpty() || path.equals("-") || path.startsWith("/") || LocationResolver.isUri(path);
    return standsAlone ? path : folder + path;
  }
}
