package dev.joist.compute;

import dev.joist.expr.eval.Program;
import java.io.Serializable;
import java.util.Map;

/**
 * The expressions of {@code --add} and {@code --filter}.
 *
 * @param operands the cell of a result's row that they read
 * @param added the names of the computed columns that nothing replaces, by their numbers in the
 *     program
 * @param maxFaults how many bad rows are worth keeping
 */
public record ResultProgram(
    Program program, OperandCell operands, Map<Integer, String> added, int maxFaults)
    implements Serializable {}
