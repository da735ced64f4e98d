/**
 * The reducers of {@code --prefer} and {@code --aggregate}, which evaluate expressions on matches.
 */
@Internal
package dev.joist.compute.reduce;

import org.apache.beam.sdk.annotations.Internal;
