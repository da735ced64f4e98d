package dev.joist;

/** The JUnit 4 category of tests that run under each runner's profile. Jupiter's tag is runners. */
public interface OnEveryRunner {}
