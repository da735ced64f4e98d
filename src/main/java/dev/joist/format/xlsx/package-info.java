/**
 * Excel workbooks, read and written as streams. The older .xls is only read, from memory and with
 * POI.
 *
 * <p>A sheet is read twice, since any row may bring a new kind of value, and its merged ranges
 * follow its rows. For .xlsx no library but an XML parser is used: those at hand drop control
 * characters, or read a formula with no value as empty.
 */
@Internal
package dev.joist.format.xlsx;

import org.apache.beam.sdk.annotations.Internal;
