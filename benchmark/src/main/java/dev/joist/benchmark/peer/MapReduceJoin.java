package dev.joist.benchmark.peer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * A reduce-side left join in Hadoop's local job runner, on every core of this machine.
 *
 * <p>Each key ends in a byte for its side, which sorts a key's right rows just before its left
 * rows. So only the right rows are held in memory, however hot the key.
 */
public final class MapReduceJoin {
  private static final String LEFT_FILE = "join.left.file";
  private static final String LEFT_KEY = "join.left.key";
  private static final String RIGHT_KEY = "join.right.key";
  private static final String RIGHT_WIDTH = "join.right.width";
  private static final byte[] RIGHT = {0};
  private static final byte[] LEFT = {1};
  private static final byte[] COMMA = {','};

  private MapReduceJoin() {}

  /** Takes {@code LEFT RIGHT KEY OUT SCRATCH}. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ClassNotFoundException {
    Request request = Request.parse(args);
    int cores = Runtime.getRuntime().availableProcessors();
    Configuration conf = localRunner(request, cores);
    List<String> rightColumns = Request.columns(request.right());
    conf.set(LEFT_FILE, request.left().getFileName().toString());
    conf.setInt(LEFT_KEY, Request.columns(request.left()).indexOf(request.key()));
    conf.setInt(RIGHT_KEY, rightColumns.indexOf(request.key()));
    conf.setInt(RIGHT_WIDTH, rightColumns.size());

    Job job = Job.getInstance(conf);
    job.setMapperClass(TagRows.class);
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    job.setPartitionerClass(ByUntaggedKey.class);
    job.setReducerClass(JoinRows.class);
    job.setNumReduceTasks(cores);
    FileInputFormat.setInputPaths(
        job, new Path(request.left().toUri()), new Path(request.right().toUri()));
    FileOutputFormat.setOutputPath(job, new Path(request.parts().toUri()));
    if (!job.waitForCompletion(false)) {
      throw new IOException("The job failed.");
    }
    request.gatherParts();
  }

  private static Configuration localRunner(Request request, int cores) throws IOException {
    // The tasks share one heap, but by default each sizes its buffers as if it were alone.
    long taskBytes = Runtime.getRuntime().maxMemory() / cores / 2;
    long sortMegabytes = Math.min(400, taskBytes >> 21);
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", request.scratch().toString());
    conf.set(
        "mapreduce.jobtracker.staging.root.dir", request.scratch().resolve("staging").toString());
    conf.setInt("mapreduce.local.map.tasks.maximum", cores);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    conf.setLong("mapreduce.reduce.memory.totalbytes", taskBytes);
    conf.setLong("mapreduce.task.io.sort.mb", sortMegabytes);
    // A split fits the sort buffer, and one merge takes every map's output: nothing spills twice.
    conf.setLong("fs.local.block.size", (sortMegabytes << 20) / 4);
    conf.setInt("mapreduce.task.io.sort.factor", 100);
    conf.setInt("io.file.buffer.size", 1 << 17);
    // The default would add up to five seconds of sleep.
    conf.setInt("mapreduce.client.completion.pollinterval", 50);
    FileSystem.getLocal(conf).setWriteChecksum(false);
    return conf;
  }

  /** Emits a left row whole, and a right row as the text to append to its matches. */
  static final class TagRows extends Mapper<LongWritable, Text, Text, Text> {
    private final Text key = new Text();
    private final Text rest = new Text();
    private boolean left;
    private int keyColumn;

    @Override
    protected void setup(Context context) {
      Configuration conf = context.getConfiguration();
      left = ((FileSplit) context.getInputSplit()).getPath().getName().equals(conf.get(LEFT_FILE));
      keyColumn = conf.getInt(left ? LEFT_KEY : RIGHT_KEY, 0);
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      if (offset.get() == 0) {
        return; // The header.
      }
      int start = 0;
      for (int column = 0; column < keyColumn; column++) {
        start = endOfField(line, start) + 1;
      }
      int end = endOfField(line, start);
      key.set(line.getBytes(), start, end - start);
      key.append(left ? LEFT : RIGHT, 0, 1);
      if (left) {
        context.write(key, line);
        return;
      }
      rest.clear();
      if (start > 0) {
        rest.append(COMMA, 0, 1);
        rest.append(line.getBytes(), 0, start - 1);
      }
      rest.append(line.getBytes(), end, line.getLength() - end);
      context.write(key, rest);
    }

    private static int endOfField(Text line, int start) {
      byte[] bytes = line.getBytes();
      boolean inQuotes = false;
      int end = start;
      while (end < line.getLength() && (inQuotes || bytes[end] != ',')) {
        inQuotes ^= bytes[end++] == '"';
      }
      return end;
    }
  }

  /** Sends both sides of a key to the same reducer. */
  static final class ByUntaggedKey extends Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text row, int partitions) {
      return Math.floorMod(
          WritableComparator.hashBytes(key.getBytes(), key.getLength() - 1), partitions);
    }
  }

  /** Remembers a key's right rows, and joins them to the left rows that follow. */
  static final class JoinRows extends Reducer<Text, Text, Text, NullWritable> {
    private final Text rightKey = new Text(RIGHT);
    private final List<Text> rightRows = new ArrayList<>();
    private final Text joined = new Text();
    private List<Text> noMatch;

    @Override
    protected void setup(Context context) {
      noMatch =
          List.of(new Text(",".repeat(context.getConfiguration().getInt(RIGHT_WIDTH, 1) - 1)));
    }

    @Override
    protected void reduce(Text key, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      int length = key.getLength() - 1;
      if (key.getBytes()[length] == RIGHT[0]) {
        rightKey.set(key);
        rightRows.clear();
        rows.forEach(row -> rightRows.add(new Text(row)));
        return;
      }
      boolean matched =
          !rightRows.isEmpty()
              && WritableComparator.compareBytes(
                      key.getBytes(), 0, length, rightKey.getBytes(), 0, rightKey.getLength() - 1)
                  == 0;
      for (Text row : rows) {
        for (Text rest : matched ? rightRows : noMatch) {
          joined.set(row);
          joined.append(rest.getBytes(), 0, rest.getLength());
          context.write(joined, NullWritable.get());
        }
      }
    }
  }
}
