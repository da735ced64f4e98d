package dev.joist.order;

import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparedValuesTest extends Examples {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --as-of t>=s             | -infinity,low 2020-01-01,low 2024-01-02,mid infinity,high
          --as-of t~s              | -infinity,low 2020-01-01,mid 2024-01-02,mid infinity,high
          --as-of t>=s --within 2d | -infinity,low 2020-01-01, 2024-01-02,mid infinity,high
          --near t=s:2d --pair     | -infinity,low 2020-01-01, 2024-01-02,mid infinity,high
          --between t=s..<e        | -infinity,low 2020-01-01,low 2024-01-02,mid infinity,high
          """)
  void infinitiesSortFirstAndLastAndAreNearOnlyThemselves(String options, String rows)
      throws IOException {
    assertLinesInAnyOrder(
        "t,b\n" + rows.replace(' ', '\n'),
        shell.join(
            "t\n-infinity\n2020-01-01\n2024-01-02\ninfinity\n",
            "s,e,b\ninfinity,,high\n-infinity,2024-01-01,low\n2024-01-01,Infinity,mid\n",
            options + " --select t,b"));
  }

  @Test
  void anInfinityIsBeyondTheLargestNumber() throws IOException {
    assertOutput(
        "b\nend\n",
        shell.join("t\n9e999\n", "s,b\n1e999,big\ninf,end\n", "--as-of t<=s --select b"));
  }
}
