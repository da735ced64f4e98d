package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.table.IntermediateSink;
import java.io.Serializable;

/**
 * Says that one side's keys are written aside as they are read. A profile of the keys then reads
 * those, not the input, and has them in file order however the join runs.
 *
 * @param join the number of the join
 * @param side its side
 * @param key how their keys are made
 * @param cell the cell of a row that has its key's values
 * @param sink where they go
 */
public record KeyRecording(int join, Side side, KeyRule key, int cell, IntermediateSink sink)
    implements Serializable {}
