/** What to join, as immutable values, and the exceptions that a join can end with. */
package dev.joist.job;
