package dev.joist.physical;

/**
 * What one rule of the planner decided.
 *
 * @param subject the optimisation or the choice, such as "Bloom filter"
 * @param outcome "applied", "not applied", or what was chosen
 * @param reason the words that follow "because"
 */
public record Decision(String subject, String outcome, String reason) {
  String describe() {
    return subject + ": " + outcome + ", because " + reason + ".";
  }
}
