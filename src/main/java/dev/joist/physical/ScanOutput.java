package dev.joist.physical;

import dev.joist.kernel.key.RowLayout;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a side makes of its rows.
 *
 * @param layout how they are encoded
 * @param keys where their keys are written aside, if they are
 */
public record ScanOutput(RowLayout layout, @Nullable KeyRecording keys) implements Serializable {}
