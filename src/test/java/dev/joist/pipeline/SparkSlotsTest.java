package dev.joist.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkSlotsTest {
  @ParameterizedTest
  @CsvSource({
    "yarn, , , 724",
    "yarn, 4g, , 3796",
    "k8s://cluster, 4096m, , 3796",
    "yarn, 16G, 4, 4021",
    "spark://master:7077, 4g, , 59",
    "spark://master:7077, 1t, 1, 1048276"
  })
  void aSparkTaskHasItsShareOfTheExecutorWhateverTheDriverIs(
      String master, String memoryBytes, String cores, long mib) {
    Properties settings = new Properties();
    if (memoryBytes != null) {
      settings.setProperty("spark.executor.memory", memoryBytes);
    }
    if (cores != null) {
      settings.setProperty("spark.executor.cores", cores);
    }
    assertEquals(mib, SparkSlots.of(master, settings).heapBytes() >> 20);
  }

  @ParameterizedTest
  @CsvSource({
    "yarn, '', 2",
    "yarn, executor.instances=50 executor.cores=4, 200",
    "yarn, executor.instances=50 executor.cores=5 task.cpus=2, 100",
    "yarn, dynamicAllocation.enabled=true dynamicAllocation.maxExecutors=30 executor.cores=2, 60",
    "yarn, dynamicAllocation.enabled=true default.parallelism=70, 70",
    "yarn, dynamicAllocation.enabled=true, 8",
    "spark://master:7077, cores.max=96 executor.instances=3, 96"
  })
  void theSlotsAreThoseThatTheSettingsAskFor(String master, String given, int slots) {
    assertEquals(slots, SparkSlots.of(master, settings(given)).count());
  }

  @ParameterizedTest
  @CsvSource({
    "'', 251",
    "cores.max=16, 1005",
    "cores.max=500, 251",
    "task.cpus=2, 502",
    "executor.cores=4, 4021"
  })
  void anExecutorThatMayTakeAWholeWorkerIsPlannedForALargeOne(String given, long mib) {
    Properties settings = settings("dynamicAllocation.enabled=true executor.memory=16g " + given);
    assertEquals(mib, SparkSlots.of("spark://master:7077", settings).heapBytes() >> 20);
  }

  private static Properties settings(String given) {
    Properties settings = new Properties();
    Pattern.compile("(\\S+)=(\\S+)")
        .matcher(given)
        .results()
        .forEach(setting -> settings.setProperty("spark." + setting.group(1), setting.group(2)));
    return settings;
  }
}
