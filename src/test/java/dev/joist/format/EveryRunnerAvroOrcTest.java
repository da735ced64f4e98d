package dev.joist.format;

import dev.joist.example.Examples;
import java.io.IOException;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The splits of Avro and ORC reach the workers of each runner, beside that runner's own libraries.
 */
@Tag("runners")
class EveryRunnerAvroOrcTest extends Examples {
  @Test
  void anAvroFileJoinsAnOrcFile() throws IOException {
    shell
        .write("l.avro", AvroFiles.numbered(5, "deflate"))
        .write("r.orc", OrcFiles.numbered(4, CompressionKind.ZLIB));

    assertLinesInAnyOrder(
        "k,v,w\n1,v1,v1\n2,v2,v2\n3,v3,v3\n4,v4,v4\n5,v5,\n",
        shell.run("join ~/l.avro ~/r.orc --on k --right-keep v=w --split-size 40"));
  }
}
