package dev.joist.cli;

import java.util.List;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The options that were given on the command line. */
final class Flags {
  private final ParseResult parsed;

  Flags(ParseResult parsed) {
    this.parsed = parsed;
  }

  boolean has(String flag) {
    return parsed.hasMatchedOption(flag);
  }

  List<String> paths() {
    return parsed.matchedPositionalsSet().stream()
        .flatMap(path -> path.originalStringValues().stream())
        .toList();
  }

  <T> T apply(List<Setting<T>> settings, T target) {
    return apply(settings, "", target);
  }

  /** Applies those of these settings that were given in one form: plain, left- or right-. */
  <T> T apply(List<Setting<T>> settings, String side, T target) {
    T changed = target;
    for (Setting<T> setting : settings) {
      String flag = Commands.flag(side, setting);
      OptionSpec given = parsed.matchedOption(flag);
      if (given != null) {
        List<String> values =
            setting.form() == Setting.Form.FLAG
                ? List.of(String.valueOf(given.<Boolean>getValue()))
                : given.originalStringValues().stream()
                    .flatMap(text -> setting.split(text).stream())
                    .toList();
        changed = setting.apply(changed, values, flag);
      }
    }
    return changed;
  }
}
