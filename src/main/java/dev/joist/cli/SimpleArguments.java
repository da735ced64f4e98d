package dev.joist.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads the usual form of a join's arguments without picocli, which takes long to start: two paths,
 * and known options whose values are the next word. Picocli reads any other form, and alone gives
 * help and errors.
 */
final class SimpleArguments {
  private SimpleArguments() {}

  /** Reads what follows a command that takes two inputs, if it has the usual form. */
  static Optional<Flags> read(String command, List<String> arguments) {
    Map<String, Setting.Form> forms = forms(command);
    List<String> paths = new ArrayList<>();
    Map<String, List<String>> values = new HashMap<>();
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String word = words.next();
      String flag = word.equals("-o") ? "--output" : word;
      Setting.Form form = forms.get(flag);
      if (isValue(word)) {
        paths.add(word);
      } else if (form == Setting.Form.FLAG && !values.containsKey(flag)) {
        values.put(flag, List.of("true"));
      } else if (form == null || form == Setting.Form.FLAG || !words.hasNext()) {
        return Optional.empty();
      } else {
        String value = words.next();
        if (!isValue(value)) {
          return Optional.empty();
        }
        values.computeIfAbsent(flag, absent -> new ArrayList<>()).add(value);
      }
    }
    return paths.size() == 2 ? Optional.of(new Flags(paths, values)) : Optional.empty();
  }

  private static boolean isValue(String word) {
    return word.equals("-") || !word.startsWith("-");
  }

  /** Returns how each option of a command that takes two inputs is written, by its flag. */
  static Map<String, Setting.Form> forms(String command) {
    Map<String, Setting.Form> forms = new HashMap<>();
    for (List<? extends Setting<?>> settings :
        List.of(
            Commands.ofStep(command),
            Settings.INPUT,
            Settings.OUTPUT,
            Settings.JOB,
            Settings.SESSION)) {
      for (Setting<?> setting : settings) {
        forms.put(setting.flag(""), setting.form());
      }
    }
    for (Setting<?> setting : Settings.concat(Settings.INPUT, Settings.ONE_INPUT)) {
      forms.put(setting.flag("left-"), setting.form());
      forms.put(setting.flag("right-"), setting.form());
    }
    return forms;
  }
}
