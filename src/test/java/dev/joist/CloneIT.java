package dev.joist;

import static dev.joist.Processes.command;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("install")
class CloneIT {
  @RegisterExtension final Processes processes = new Processes();

  private void git(Path folder, String... words) throws Exception {
    ProcessBuilder git = command(folder, "git", "-c", "user.name=test", "-c", "user.email=");
    git.command().addAll(List.of(words));
    // Inherited from a hook, these would point at the real repository.
    git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    git.environment().put("GIT_CONFIG_GLOBAL", "/dev/null");
    processes.succeed(git);
  }

  @Test
  void aCloneInAPathWithASpaceBuildsItselfAndJoinsThroughALink(@TempDir Path folder)
      throws Exception {
    // A repository of the files as they are now, whether or not they have been committed.
    Path origin = Checkout.copy(Checkout.SOURCES, folder.resolve("origin"));
    git(origin, "init");
    git(origin, "add", ".");
    git(origin, "commit", "-m", "Everything");
    git(folder, "clone", origin.toUri().toString(), "my clone");
    Path link = Files.createSymbolicLink(folder.resolve("joist"), Path.of("my clone/joist"));

    Result result =
        processes.succeed(command(folder, link, "run", "my clone/pipelines/orders.yaml"));
    assertEquals(Checkout.expectedOrders(), result.out());
  }
}
