/** Joins files by key, on any Beam runner. Start at {@link dev.joist.FileJoin}. */
package dev.joist;
