package dev.joist.source.database;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * Marks the tests that run under {@code scripts/with-databases}. There, a missing server fails
 * them.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Tag("databases")
@EnabledIfEnvironmentVariable(named = "JOIST_TEST_CERTIFICATE", matches = ".+")
@interface NeedsServers {}
