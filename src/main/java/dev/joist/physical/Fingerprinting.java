package dev.joist.physical;

import dev.joist.job.Side;
import dev.joist.kernel.fingerprint.RowContent;
import java.io.Serializable;
import java.util.Map;

/**
 * How a diff finds its equal rows without shuffling them.
 *
 * @param recorded the side whose fingerprints are kept, and which is read twice
 * @param rows an estimate of its rows
 * @param contents what each side's fingerprints are made of
 */
public record Fingerprinting(Side recorded, long rows, Map<Side, RowContent> contents)
    implements Serializable {}
