/** What every source of rows offers, whatever it reads from. */
@Internal
package dev.joist.source.spi;

import org.apache.beam.sdk.annotations.Internal;
