package dev.joist.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.codegen.docgen.manpage.ManPageGenerator;

/** Writes the sources of the man pages and the shell completion, for the build to pack. */
public final class Manuals {
  private Manuals() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    CommandLine commands = Commands.of(Commands.ALL, Commands.Use.MAN_PAGES);
    Path pages = Files.createDirectories(folder.resolve("adoc"));
    if (ManPageGenerator.generateManPage(
            pages.toFile(), null, new boolean[0], true, commands.getCommandSpec())
        != 0) {
      throw new IOException("The man pages could not be written to " + pages);
    }
    Path completion = Files.createDirectories(folder.resolve("completion")).resolve("joist");
    Files.writeString(
        completion, AutoComplete.bash("joist", Commands.of(Commands.ALL, Commands.Use.COMPLETION)));
  }
}
