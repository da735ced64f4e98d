/**
 * What a join did, or would do. The records here may gain components, so read them through their
 * accessors: their constructors are not API.
 */
package dev.joist.report;
