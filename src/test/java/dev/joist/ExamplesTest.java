package dev.joist;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)(?:<pre>\\{@code|```java)(.*?)(?:}</pre>|```)");

  /** What the examples take for granted. */
  private static final String SETTING =
      """
      import dev.joist.*;
      import dev.joist.job.*;
      import dev.joist.report.*;
      import dev.joist.transform.*;
      import java.util.*;
      import org.apache.beam.sdk.options.*;
      import org.apache.beam.sdk.values.*;

      class Examples {
        record Order() {}
        record Customer() {}
        PCollection<KV<String, Order>> orders;
        PCollection<KV<String, Customer>> customers;
        %s
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/main/java/dev/joist/transform/Join.java",
        "src/main/java/dev/joist/FileJoin.java",
        "docs/library.md"
      })
  void theJavaExamplesCompileAsWritten(Path page, @TempDir Path folder) throws IOException {
    List<String> blocks =
        EXAMPLE
            .matcher(Files.readString(page).replace("\n *", "\n"))
            .results()
            .map(example -> "{" + example.group(1) + "}")
            .toList();
    assertFalse(blocks.isEmpty());
    Path source = folder.resolve("Examples.java");
    Files.writeString(source, SETTING.formatted(String.join("\n", blocks)));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-nowarn", source.toString());
    assertEquals(0, status, errors::toString);
  }
}
