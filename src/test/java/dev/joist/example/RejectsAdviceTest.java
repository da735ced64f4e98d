package dev.joist.example;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class RejectsAdviceTest extends Examples {
  private static final String BAD = "k,v\n1,\"1,5\"\n2,\"2,5\"\n";

  @Test
  void rejectsIsNotAdvisedWhereNoRowWouldBeLeft() throws IOException {
    assertBadData(
        "l.csv, line 2: \"1,5\" in column \"v\" is not an amount. Use --decimal-comma for 1.250,5, --null-value if it stands for none. No good row was found in this input.",
        read(BAD, "--sum v"));
  }

  @Test
  void aGoodRowInALaterFileIsEnough() throws IOException {
    shell.write("t/a.csv", BAD).write("t/b.csv", "k,v\n1,3\n");
    assertSays(
        "or --rejects FILE to set such rows aside.", readPath("t", "--sum v --split-size 4"));
  }
}
